import type { Command } from "commander";
import { examples, outputOption, withNamespace, withSources } from "../options.js";
import type { QueryOptions } from "../options.js";
import { printAnswer } from "../output/answer.js";
import { note } from "../output/terminal.js";
import { targetOf, withFleet } from "../sources.js";

export function addHistory(program: Command): void {
  const command = program
    .command("history")
    .description("a top-level object's recent transitions, and where its time to ready went")
    .argument("<KIND/NAME>", "such as dgd/chat")
    .argument("[NAME]");
  withSources(withNamespace(command).addOption(outputOption("json", "yaml", "wide")))
    .addHelpText("after", examples("muster history dgd/chat -n serving --server localhost:50051"))
    .action(async (first: string, second: string | undefined, options: QueryOptions) => {
      const target = targetOf(first, second, options);
      await withFleet(options, async (fleet) => {
        const history = await fleet.getHistory(target);
        await printAnswer(history, options.output, await fleet.listClusters(), ({ historyLines }, screen) =>
          historyLines(screen, history, options.output === "wide"),
        );
        if (options.server === undefined) note("Only a running operator has seen the past: ask one with --server.");
      });
    });
}
