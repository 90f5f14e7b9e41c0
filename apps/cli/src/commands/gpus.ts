import type { Command } from "commander";
import { clusterSelectorOption, examples, outputOption, withSources } from "../options.js";
import type { QueryOptions } from "../options.js";
import { printAnswer } from "../output/answer.js";
import { isStructured } from "../output/structured.js";
import { note, warnOfUnsynced } from "../output/terminal.js";
import { withFleet } from "../sources.js";

export function addGpus(program: Command): void {
  const command = program
    .command("gpus")
    .description("how many GPUs each cluster has in use, free, lost and wanted")
    .addOption(outputOption("json", "yaml", "wide"));
  withSources(command)
    .addOption(clusterSelectorOption())
    .addHelpText("after", examples("muster gpus --all-contexts", "muster gpus --context us-east -o wide"))
    .action((options: QueryOptions) =>
      withFleet(options, async (fleet) => {
        const { cluster, clusterSelector, output } = options;
        const answer = await fleet.listGpus({ clusters: cluster, clusterSelector, byNode: output !== undefined });
        const clusters = await fleet.listClusters();
        await printAnswer(answer, output, clusters, ({ gpuLines }, screen) =>
          gpuLines(screen, answer.items, output === "wide"),
        );
        if (isStructured(output)) return;
        if (answer.items.length === 0) note("No GPUs are in view.");
        warnOfUnsynced(answer.unsynced, clusters);
      }),
    );
}
