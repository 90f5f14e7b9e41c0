import type { Command } from "commander";
import { examples, noLogsOption, outputOption, withNamespace, withSources } from "../options.js";
import type { QueryOptions } from "../options.js";
import { printAnswer } from "../output/answer.js";
import { targetOf, withFleet } from "../sources.js";

export function addExplain(program: Command): void {
  const command = program
    .command("explain")
    .alias("describe")
    .description("the tree from an object down to what blocks it")
    .argument("<KIND/NAME>", "such as dgd/chat")
    .argument("[NAME]");
  withSources(
    withNamespace(command)
      .addOption(noLogsOption())
      .addOption(outputOption("json", "yaml", "wide")),
  )
    .addHelpText(
      "after",
      examples("muster explain dgd/chat -n serving", "muster explain gpucluster/gpu-cluster -f dump.yaml -o json"),
    )
    .action(async (first: string, second: string | undefined, options: QueryOptions) => {
      const target = targetOf(first, second, options);
      await withFleet(options, async (fleet) => {
        const explanation = await fleet.explain(target, { logs: options.logs });
        await printAnswer(explanation, options.output, await fleet.listClusters(), ({ explanationLines }, screen) =>
          explanationLines(options.output === "wide" ? { ...screen, columns: Infinity } : screen, explanation),
        );
      });
    });
}
