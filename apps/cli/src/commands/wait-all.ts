// `muster wait` for a whole release: manifests, several objects or a selector, in every selected cluster.
import { FleetError, forGate, refKey, waitAll } from "@muster/api/fleet";
import type { ClusterInfo, Fleet, GateProgress, GateRequest } from "@muster/api/fleet";
import { exitCodes, usageError } from "../exit.js";
import { readManifests } from "../manifests.js";
import { failureLines, openDisplay } from "../output/gate.js";
import { formatDocument, isStructured } from "../output/structured.js";
import { note, print, screenOf } from "../output/terminal.js";
import { formatDuration } from "../output/words.js";
import { selectionsOf } from "../selections.js";
import { isDump, withFleet } from "../sources.js";
import { findCauses } from "./wait-causes.js";
import type { WaitOptions } from "./wait-options.js";

/** A shorter timeout still gets one answer, and a second or two more for it to be confirmed. */
const oneAnswerMs = 30_000;
const confirmMs = 4000;

export async function waitForAll(words: readonly string[], options: WaitOptions): Promise<void> {
  const { timeout, stableFor = 0, minGeneration } = options;
  if (minGeneration !== undefined) throw usageError("--min-generation is for one object in one cluster");
  if (stableFor > 0 && isDump(options)) throw usageError("--stable-for needs live clusters: a dump never changes");
  if (stableFor > 0 && stableFor >= timeout) throw usageError("--timeout must be longer than --stable-for");
  const request = forGate({
    clusters: options.cluster,
    clusterSelector: options.clusterSelector,
    objects: selectionsOf(words, options),
    manifests: options.manifests && (await readManifests(options)),
    ignoredFields: options.ignoreField,
  });

  // From here, since the manifests may have been slow to come down a pipe.
  const deadline = timeout > 0 && !isDump(options) ? AbortSignal.timeout(timeout) : undefined;
  const limit = isDump(options) ? undefined : AbortSignal.timeout(deadline ? timeout + confirmMs : oneAnswerMs);
  try {
    await withFleet(options, (fleet) => wait(fleet, request, options, { deadline, limit }), deadline && limit);
  } catch (error) {
    if (isTooLarge(error)) throw usageError(`${error.message}\nGate the release in parts, or without --server.`);
    if (!limit?.aborted) throw error;
    throw new FleetError("deadline-exceeded", "the time ran out before the objects could be read", { cause: error });
  }
}

/** gRPC has one code for this and for a busy server. */
function isTooLarge(error: unknown): error is FleetError {
  return (
    error instanceof FleetError && error.code === "resource-exhausted" && error.message.includes("larger than max")
  );
}

async function wait(
  fleet: Fleet,
  request: GateRequest,
  options: WaitOptions,
  { deadline, limit }: Record<"deadline" | "limit", AbortSignal | undefined>,
): Promise<void> {
  const stream = isStructured(options.output) ? process.stderr : process.stdout;
  const givingUp = new AbortController();
  const timeUp = new AbortController();
  const signal = AbortSignal.any([givingUp.signal, timeUp.signal, ...(limit ? [limit] : [])]);
  const failing = failingClocks(options, () => givingUp.abort());
  let clusters: readonly ClusterInfo[] = isDump(options) ? await fleet.listClusters() : [];
  const screen = screenOf(stream, clusters);
  const display = openDisplay(stream, screen, options.stableFor ?? 0);
  let last: GateProgress | undefined;

  deadline?.addEventListener("abort", () => last && last.stage !== "confirming" && timeUp.abort());
  try {
    for await (const progress of waitAll(fleet, request, { signal, stableForMs: options.stableFor })) {
      if (progress.unsynced.join() !== (last?.unsynced.join() ?? ""))
        clusters = await fleet.listClusters({ signal }).catch(() => clusters);
      display.show((last = progress), clusters);
      failing.follow(progress);
      if (progress.stage === "confirming" || progress.stage === "passed") continue;
      if (deadline?.aborted) timeUp.abort();
      if (!deadline && !progress.items.some(({ reason }) => reason === "CatchingUp")) break;
    }
  } catch (error) {
    if (!signal.aborted || !last) throw error;
  } finally {
    failing.stop();
    display.close();
  }
  if (!last) return;

  const { stage, ...state } = last;
  const ready = stage === "passed";
  if (!ready) {
    process.exitCode = exitCodes.notReady;
    if (givingUp.signal.aborted) note(`Gave up after ${formatDuration(options.failAfter)} of failing.`);
    else if (deadline) note(`Timed out after ${formatDuration(options.timeout)}.`);
  }
  const causes = await findCauses(fleet, last.items, options.logs);
  if (!ready) for (const line of failureLines(screen, last, causes, clusters)) stream.write(`${line}\n`);
  if (isStructured(options.output)) await print(await formatDocument({ ready, ...state, ...causes }, options.output));
}

/** By this command's own clock, one for each object: what has failed for an hour may have been mended a second ago. */
function failingClocks(
  { failFast, failAfter }: WaitOptions,
  giveUp: () => void,
): { follow(progress: GateProgress): void; stop(): void } {
  const clocks = new Map<string, NodeJS.Timeout>();
  function keep(keys: ReadonlySet<string>): void {
    for (const [key, clock] of clocks) {
      if (keys.has(key)) continue;
      clearTimeout(clock);
      clocks.delete(key);
    }
    for (const key of keys) if (!clocks.has(key)) clocks.set(key, setTimeout(giveUp, failAfter));
  }
  return {
    follow({ items }) {
      const failing = items.filter(({ state, blocker }) => state === "failing" && !blocker?.waitsForCapacity);
      if (failFast) keep(new Set(failing.map(({ ref }) => refKey(ref))));
    },
    stop: () => keep(new Set()),
  };
}
