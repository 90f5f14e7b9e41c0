import { Command } from "commander";
import { addClusters } from "./commands/clusters.js";
import { addDump } from "./commands/dump.js";
import { addExplain } from "./commands/explain.js";
import { addOperator } from "./commands/operator.js";
import { addPlan } from "./commands/plan.js";
import { addRender } from "./commands/render.js";
import { addStatus } from "./commands/status.js";
import { addWait } from "./commands/wait.js";
import { withConfig } from "./options.js";
import { visibleLines } from "./output/visible.js";
import { version } from "./version.js";

export function createProgram(): Command {
  const program = new Command("muster")
    .description("Is it ready, and if not, what exactly blocks it? For GPU inference on many Kubernetes clusters.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(visibleLines(text)) });
  for (const add of [addStatus, addExplain, addWait, addPlan, addRender, addClusters, addDump, addOperator])
    add(program);
  program.commands.forEach(withConfig);
  return program;
}
