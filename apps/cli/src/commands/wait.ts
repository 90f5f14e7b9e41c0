import { FleetError } from "@muster/api/fleet";
import type { Cause, Fleet, Status, Target } from "@muster/api/fleet";
import { Option } from "commander";
import type { Command } from "commander";
import { exitCodes, usageError } from "../exit.js";
import { manifestsOption } from "../manifests.js";
import {
  clusterSelectorOption,
  collect,
  durationMs,
  examples,
  noLogsOption,
  outputOption,
  positiveInteger,
  withNamespace,
  withSources,
} from "../options.js";
import { loadLayouts } from "../output/answer.js";
import { formatDocument, isStructured } from "../output/structured.js";
import { note, print, screenOf } from "../output/terminal.js";
import { isDump, targetOf, withFleet } from "../sources.js";
import type { WaitOptions } from "./wait-options.js";

/** A server takes a second or two to be sure that what looks ready is. A shorter timeout still gets that one answer. */
const catchUpMs = 4000;
const slowCatchUpMs = 10_000;

export function addWait(program: Command): void {
  const command = program
    .command("wait")
    .description("wait until an object or a whole release is ready, showing what blocks it meanwhile")
    .argument("[KIND/NAME...]", "such as dgd/chat")
    .addOption(manifestsOption())
    .option("--ignore-field <path>", "a field that may differ from the manifests (repeatable)", collect)
    .option("-l, --selector <labels>", "the workloads with these labels, with or without GPUs");
  withNamespace(command)
    .addOption(
      new Option("--timeout <duration>", "how long to wait; 0 checks once")
        .argParser(durationMs)
        .default(600_000, "10m"),
    )
    .option("--stable-for <duration>", "how long all must be ready without a break", durationMs)
    .option("--fail-fast", "give up once it has been failing for a while, unless it only waits for capacity")
    .addOption(
      new Option("--fail-after <duration>", "that while (implies --fail-fast)")
        .argParser(durationMs)
        .default(120_000, "2m")
        .implies({ failFast: true }),
    )
    .option("--min-generation <number>", "accept no verdict on an earlier generation", positiveInteger)
    .addOption(noLogsOption())
    .addOption(outputOption("json", "yaml"));
  withSources(command)
    .addOption(clusterSelectorOption())
    .addHelpText(
      "after",
      examples(
        "kubectl apply -f chat.yaml && muster wait dgd/chat -n serving --timeout 20m --fail-fast",
        "helm template chat ./chart | muster wait --manifests - -n serving --cluster-selector ring=canary --stable-for 5m",
        "muster wait -l app.kubernetes.io/instance=chat -n serving --all-contexts",
      ),
    )
    .action(async (words: readonly string[], options: WaitOptions) => {
      const [first, second] = words;
      if (options.ignoreField && !options.manifests) throw usageError("--ignore-field needs --manifests");
      if (first === undefined && !options.manifests && options.selector === undefined)
        throw usageError("name an object as KIND/NAME, such as dgd/chat, or give --manifests or -l");
      if (first === undefined || !isOneObject(words, options)) {
        const hasTimeout = command.getOptionValueSource("timeout") !== "default";
        const timeout = options.timeout + (hasTimeout ? 0 : (options.stableFor ?? 0));
        return (await import("./wait-all.js")).waitForAll(words, { ...options, timeout });
      }
      const target = targetOf(first, second, options);
      const deadline = options.timeout > 0 ? AbortSignal.timeout(options.timeout) : undefined;
      const firstAnswer =
        deadline && options.server ? AbortSignal.timeout(Math.max(options.timeout, catchUpMs)) : deadline;
      try {
        await withFleet(options, (fleet) => wait(fleet, target, options, { deadline, firstAnswer }), firstAnswer);
      } catch (error) {
        if (!firstAnswer?.aborted) throw error;
        throw new FleetError("deadline-exceeded", "the time ran out before the object could be read", { cause: error });
      }
    });
}

/** One object, in the one cluster that has it. It must exist, and the answer is its status. */
function isOneObject(words: readonly string[], options: WaitOptions): boolean {
  const { manifests, selector, clusterSelector, stableFor, cluster = [] } = options;
  const isOne = words.length === 1 || (words.length === 2 && !words.some((word) => word.includes("/")));
  return (
    isOne && cluster.length <= 1 && [manifests, selector, clusterSelector, stableFor].every((one) => one === undefined)
  );
}

async function wait(
  fleet: Fleet,
  target: Target,
  options: WaitOptions,
  { deadline, firstAnswer }: Record<"deadline" | "firstAnswer", AbortSignal | undefined>,
): Promise<void> {
  const { evidenceLines, formatDuration, gistOf, inStateColour, markOf, nameOf, servingNote } = await loadLayouts();
  const progress = isStructured(options.output) ? process.stderr : process.stdout;
  const screen = screenOf(progress);
  const givingUp = new AbortController();
  const timeUp = new AbortController();
  const signal = AbortSignal.any([givingUp.signal, timeUp.signal, ...(firstAnswer ? [firstAnswer] : [])]);
  let failing: NodeJS.Timeout | undefined;
  let shown: string | undefined;
  let last: Status | undefined;

  deadline?.addEventListener("abort", () => last && timeUp.abort());
  try {
    for await (const status of fleet.waitReady(target, { signal, minGeneration: options.minGeneration })) {
      last = status;
      const line = `${markOf(screen, status.state)} ${nameOf(status.ref)} ${inStateColour(screen, status.state, status.state)}${servingNote(status)}  ${gistOf(status)}`;
      if (line !== shown)
        progress.write(`${screen.paint("dim", formatDuration(performance.now()).padStart(5))} ${(shown = line)}\n`);
      // Not yet the one answer that a timeout of 0 asks for.
      if (!deadline && status.reason === "CatchingUp") {
        setTimeout(() => timeUp.abort(), slowCatchUpMs).unref();
        continue;
      }
      // A dump will never change.
      if (!deadline || isDump(options)) break;
      if (deadline.aborted && !status.ready) timeUp.abort();

      // By this command's own clock: what has failed for an hour may have been mended a second ago.
      if (options.failFast && status.state === "failing" && !status.blocker?.waitsForCapacity) {
        failing ??= setTimeout(() => givingUp.abort(), options.failAfter);
      } else {
        clearTimeout(failing);
        failing = undefined;
      }
    }
  } catch (error) {
    if (!signal.aborted || !last) throw error;
    note(
      givingUp.signal.aborted
        ? `Gave up after ${formatDuration(options.failAfter)} of failing.`
        : `Timed out after ${formatDuration(options.timeout)}.`,
    );
  } finally {
    clearTimeout(failing);
  }

  if (!last?.ready) process.exitCode = exitCodes.notReady;
  const rootCauses = last && !last.ready ? await rootCausesOf(fleet, last, target, options) : undefined;
  for (const line of evidenceLines(screen, rootCauses ?? [])) progress.write(`${line}\n`);
  if (isStructured(options.output)) await print(await formatDocument(last && { ...last, rootCauses }, options.output));
}

/** Logs take up to 2 s of it. */
const explainMs = 3000;

/** The wait has its outcome, so a failure here costs only the detail. */
async function rootCausesOf(
  fleet: Fleet,
  { ref }: Status,
  { kind }: Target,
  { logs }: WaitOptions,
): Promise<readonly Cause[] | undefined> {
  const explaining = fleet.explain({ ...ref, kind }, { logs, signal: AbortSignal.timeout(explainMs) });
  return (await explaining.catch(() => undefined))?.rootCauses;
}
