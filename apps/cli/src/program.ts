import { Command } from "commander";
import { addClusters } from "./commands/clusters.js";
import { addDump } from "./commands/dump.js";
import { addExplain } from "./commands/explain.js";
import { addOperator } from "./commands/operator.js";
import { addStatus } from "./commands/status.js";
import { addWait } from "./commands/wait.js";
import { visibleLines } from "./output/visible.js";

/** Filled in by the bundler. */
declare const MUSTER_VERSION: string;

export function createProgram(): Command {
  const program = new Command("muster")
    .description("Is it ready, and if not, what exactly blocks it? For GPU inference on many Kubernetes clusters.")
    .version(MUSTER_VERSION)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(visibleLines(text)) });
  for (const add of [addStatus, addExplain, addWait, addClusters, addDump, addOperator]) add(program);
  return program;
}
