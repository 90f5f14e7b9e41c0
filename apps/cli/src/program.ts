import { basename } from "node:path";
import { Command } from "commander";
import { addClusters } from "./commands/clusters.js";
import { addDump } from "./commands/dump.js";
import { addExplain } from "./commands/explain.js";
import { addGpus } from "./commands/gpus.js";
import { addHistory } from "./commands/history.js";
import { addOperator } from "./commands/operator.js";
import { addPlan } from "./commands/plan.js";
import { addPreflight } from "./commands/preflight.js";
import { addQuery } from "./commands/query.js";
import { addRbac } from "./commands/rbac.js";
import { addRender } from "./commands/render.js";
import { addStatus } from "./commands/status.js";
import { addWait } from "./commands/wait.js";
import { withConfig } from "./options.js";
import { visibleLines } from "./output/visible.js";
import { version } from "./version.js";

const asPlugin = basename(process.argv[1] ?? "") === "kubectl-muster";

export function createProgram(): Command {
  const program = new Command(asPlugin ? "kubectl muster" : "muster")
    .description("Is it ready, and if not, what exactly blocks it? For GPU inference on many Kubernetes clusters.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(visibleLines(text)) });
  for (const add of [
    addStatus,
    addExplain,
    addWait,
    addHistory,
    addPreflight,
    addGpus,
    addPlan,
    addRender,
    addClusters,
    addDump,
    addOperator,
    addRbac,
    addQuery,
  ])
    add(program);
  program.commands.forEach(withConfig);
  return program;
}
