import type { Command } from "commander";
import { exitCodes, usageError } from "../exit.js";
import { manifestsOption, readManifests } from "../manifests.js";
import type { ManifestOptions } from "../manifests.js";
import { clusterSelectorOption, examples, namespaceName, outputOption, withSources } from "../options.js";
import type { QueryOptions } from "../options.js";
import { printAnswer } from "../output/answer.js";
import { isStructured } from "../output/structured.js";
import { warnOfUnsynced } from "../output/terminal.js";
import { selectedClusters, withFleet } from "../sources.js";

export function addPreflight(program: Command): void {
  const command = program
    .command("preflight")
    .description("whether manifests would come up, before they are applied")
    .addOption(manifestsOption().makeOptionMandatory())
    .option("-n, --namespace <name>", "the namespace of manifests that name none", namespaceName)
    .addOption(outputOption("json", "yaml"));
  withSources(command)
    .addOption(clusterSelectorOption())
    .addHelpText(
      "after",
      examples(
        "muster preflight --manifests chat.yaml --all-contexts",
        "helm template chat ./chart | muster preflight --manifests - -n serving",
      ),
    )
    .action(async (options: QueryOptions & ManifestOptions) => {
      const manifests = await readManifests(options);
      await withFleet(options, async (fleet) => {
        const { cluster, clusterSelector, output } = options;
        const answer = await fleet.preflight({ clusters: cluster, clusterSelector, manifests });
        const { items, unsynced } = answer;
        // A gate must not pass because it had nothing to judge.
        if (items.length === 0 && unsynced.length === 0) {
          const none = clusterSelector ? "no cluster matches, or the" : "the";
          throw usageError(`${none} manifests hold no workload of a kind that preflight knows`);
        }
        const clusters = await selectedClusters(fleet, options);
        await printAnswer(answer, output, clusters, ({ forecastLines }, screen) => forecastLines(screen, items));
        if (!isStructured(output)) warnOfUnsynced(unsynced, clusters);
        if (items.some(({ fits }) => fits === "never")) process.exitCode = exitCodes.notReady;
        else if (items.length === 0) process.exitCode = exitCodes.unreachable;
      });
    });
}
