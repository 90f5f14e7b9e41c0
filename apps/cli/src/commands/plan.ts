import type { Command } from "commander";
import {
  clusterSelectorOption,
  controllerList,
  examples,
  operandNamespaceOption,
  outputOption,
  withNamespace,
  withSources,
} from "../options.js";
import type { QueryOptions } from "../options.js";
import { printAnswer } from "../output/answer.js";
import { isStructured } from "../output/structured.js";
import { warnOfUnsynced } from "../output/terminal.js";
import { withFleet } from "../sources.js";

interface PlanOptions extends QueryOptions {
  readonly controller?: readonly string[];
}

export function addPlan(program: Command): void {
  const command = program.command("plan").description("what the controllers would change, without changing it");
  withNamespace(command)
    .option("--controller <names>", "only these controllers", controllerList)
    .addOption(operandNamespaceOption().conflicts("server"))
    .addOption(outputOption("json", "yaml", "wide"));
  withSources(command)
    .addOption(clusterSelectorOption())
    .addHelpText(
      "after",
      examples("muster plan --context us-east", "muster plan --controller mnnvl -f dump.yaml -o json"),
    )
    .action((options: PlanOptions) =>
      withFleet({ ...options, plans: true }, async (fleet) => {
        const { cluster, clusterSelector, namespace, controller, output } = options;
        const plan = await fleet.plan({ clusters: cluster, clusterSelector, namespace, controllers: controller });
        const clusters = await fleet.listClusters();
        await printAnswer(plan, output, clusters, ({ planLines }, screen) =>
          planLines(screen, plan, output === "wide"),
        );
        if (!isStructured(output)) warnOfUnsynced(plan.unsynced, clusters);
      }),
    );
}
