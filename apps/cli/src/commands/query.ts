import { InvalidArgumentError, Option } from "commander";
import type { Command } from "commander";
import { withClientFlags } from "../client-flags.js";
import { durationMs, examples, logLevelOption } from "../options.js";
import { leaseGroupOption, leaseNamespaceOption } from "../replica-flags.js";
import { withServing } from "../serving.js";
import type { QueryServiceOptions } from "./run-query.js";

export function addQuery(program: Command): void {
  const command = program
    .command("query")
    .description("serve gRPC for several operator replicas as one fleet")
    .addOption(leaseNamespaceOption("where on the hub the replicas keep their Leases").makeOptionMandatory())
    .addOption(leaseGroupOption())
    .addOption(
      new Option("--replica-timeout <duration>", "how long a replica may leave a call or a ping unacknowledged")
        .argParser(timeout)
        .default(4000, "4s"),
    )
    .addOption(logLevelOption());
  withClientFlags(withServing(command))
    .addHelpText("after", examples("muster query --lease-namespace muster --hub-context hub"))
    .action(async (options: QueryServiceOptions) => {
      const { runQuery } = await import("./run-query.js");
      await runQuery(options);
    });
}

function timeout(text: string): number {
  const ms = durationMs(text);
  if (ms >= 500 && ms <= 60_000) return ms;
  throw new InvalidArgumentError("It must be from 500ms to 1m.");
}
