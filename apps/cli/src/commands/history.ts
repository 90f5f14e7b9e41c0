import type { Fleet, History, TransitionFilter } from "@muster/api/fleet";
import type { Command } from "commander";
import { usageError } from "../exit.js";
import { clusterSelectorOption, durationMs, examples, outputOption, parseObject } from "../options.js";
import { withNamespace, withSources } from "../options.js";
import type { QueryOptions } from "../options.js";
import { printAnswer } from "../output/answer.js";
import { isStructured } from "../output/structured.js";
import { note, warnOfUnsynced } from "../output/terminal.js";
import { targetOf, withFleet } from "../sources.js";

interface HistoryOptions extends QueryOptions {
  /** In milliseconds. */
  readonly since?: number;
  readonly selector?: string;
  readonly notReady?: boolean;
}

const defaultSinceMs = 3_600_000;

export function addHistory(program: Command): void {
  const command = program
    .command("history")
    .description("the fleet's recent transitions, or one object's and where its time to ready went")
    .argument("[KIND[/NAME]]", "such as dgd/chat")
    .argument("[NAME]");
  withNamespace(command)
    .option("--since <duration>", "how far to look back: for a list 1h by default, and 0 for no limit", durationMs)
    .option("-l, --selector <labels>", "a label selector, as for kubectl")
    .option("--not-ready", "leave out the transitions to ready")
    .addOption(outputOption("json", "yaml", "wide"));
  withSources(command)
    .addOption(clusterSelectorOption())
    .addHelpText(
      "after",
      examples(
        "muster history --since 1h --server localhost:50051",
        "muster history dgd/chat -n serving --server localhost:50051",
      ),
    )
    .action(async (first: string | undefined, second: string | undefined, options: HistoryOptions) => {
      const object = first === undefined ? undefined : parseObject(first, second);
      const { cluster: clusters, clusterSelector, namespace, selector: labelSelector, notReady, since } = options;
      const isOne = first !== undefined && object?.name !== undefined;
      if (isOne && (clusterSelector ?? labelSelector ?? notReady) !== undefined)
        throw usageError("-l, --cluster-selector and --not-ready narrow a list; leave out the object's name");
      const target = isOne ? targetOf(first, second, options) : undefined;
      const sinceSeconds = (since ?? defaultSinceMs) / 1000;
      const filter = { clusters, clusterSelector, namespace, labelSelector, notReady, sinceSeconds, ...object };
      await withFleet(options, async (fleet) => {
        await (target ? showOne(fleet, await fleet.getHistory(target), options) : showMany(fleet, filter, options));
        if (options.server === undefined) note("Only a running operator has seen the past: ask one with --server.");
      });
    });
}

async function showOne(fleet: Fleet, whole: History, { since, output }: HistoryOptions): Promise<void> {
  // The step that was under way at that time is part of the story.
  const first = since ? whole.transitions.findLastIndex(({ at }) => Date.parse(at) <= Date.now() - since) : 0;
  const history = { ...whole, transitions: whole.transitions.slice(Math.max(0, first)) };
  await printAnswer(history, output, await fleet.listClusters(), ({ historyLines }, screen) =>
    historyLines(screen, history, output === "wide"),
  );
}

async function showMany(fleet: Fleet, filter: TransitionFilter, { output, server }: HistoryOptions): Promise<void> {
  const [answer, clusters] = [await fleet.listTransitions(filter), await fleet.listClusters()];
  await printAnswer(answer, output, clusters, ({ transitionLines }, screen) =>
    transitionLines(screen, answer.items, output === "wide"),
  );
  if (isStructured(output) || server === undefined) return;
  if (answer.items.length === 0) note("No transitions in that time.");
  const [latest, ...others] = answer.starts.toSorted((a, b) => (a.at < b.at ? 1 : -1));
  if (latest) {
    const more = others.length > 0 ? `; that of ${others.length} more starts late too` : "";
    note(`note: the record of cluster ${latest.cluster} starts at ${latest.at.replace(/\.\d+Z$/, "Z")}${more}`);
  }
  warnOfUnsynced(answer.unsynced, clusters);
}
