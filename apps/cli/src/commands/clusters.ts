import type { Command } from "commander";
import { examples, outputOption, withSources } from "../options.js";
import type { QueryOptions } from "../options.js";
import { printAnswer } from "../output/answer.js";
import { selectedClusters, withFleet } from "../sources.js";

export function addClusters(program: Command): void {
  const command = program.command("clusters").description("how much of each cluster Muster can see");
  withSources(command.addOption(outputOption("json", "yaml", "wide")))
    .addHelpText(
      "after",
      examples("muster clusters --server localhost:50051", "muster clusters --all-contexts -o wide"),
    )
    .action((options: QueryOptions) =>
      withFleet(options, async (fleet) => {
        // Waits for the first listing, and refuses a cluster name that is not known.
        await fleet.listStatuses({ clusters: options.cluster, notReady: true });
        const items = await selectedClusters(fleet, options);
        await printAnswer({ items }, options.output, items, ({ clusterLines }, screen) =>
          clusterLines(screen, items, options.output === "wide"),
        );
      }),
    );
}
