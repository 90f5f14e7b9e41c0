import { availableParallelism } from "node:os";
import type { Command } from "commander";
import {
  collect,
  controllerList,
  examples,
  logLevelOption,
  operandNamespaceOption,
  positiveInteger,
  withOrigins,
} from "../options.js";
import { withReplicaFlags } from "../replica-flags.js";
import { withServing } from "../serving.js";
import type { OperatorOptions } from "./run-operator.js";

/** A thread costs some 25 MB, and one keeps up with hundreds of clusters. */
const defaultWorkers = Math.min(4, availableParallelism());

export function addOperator(program: Command): void {
  const command = program
    .command("operator")
    .description("watch the fleet and serve gRPC")
    .option(
      "--manage <controllers>",
      "let these write: dgd-status, mnnvl, gpucluster, lws-workloads, or a plug-in's (default: none)",
      controllerList,
    )
    .addOption(operandNamespaceOption())
    .option("--logs", "read the logs of root causes when asked, and quote them with secrets masked")
    .option("--alertmanager <url>", "send one alert for each root cause to this Alertmanager (repeatable)", collect)
    .option("--workers <number>", "worker threads to spread the clusters over", positiveInteger, defaultWorkers)
    .option("--worker-heap <MiB>", "the most heap for each worker (default: Node's own limit)", positiveInteger)
    .addOption(logLevelOption())
    .option("--tour", "print the fleet's status and what to try next; with no source, run the example fleet");
  withReplicaFlags(withServing(withOrigins(command)))
    .addHelpText(
      "after",
      examples(
        "muster operator --all-contexts",
        "muster operator --context us-east --manage mnnvl,dgd-status",
        "muster operator --tour",
      ),
    )
    .action(async (options: OperatorOptions) => {
      const { runOperator } = await import("./run-operator.js");
      await runOperator(options, (name) => command.getOptionValueSource(name) !== "default");
    });
}
