import { foldCauses, kindOf, refKey, wellKnownFault } from "@muster/api/fleet";
import type { Fleet, FleetCause, Rollout, Status } from "@muster/api/fleet";

export interface Causes {
  /** Each once, with the release's objects that it blocks. */
  readonly rootCauses: readonly FleetCause[];
  readonly rollouts: readonly Rollout[];
}

/** docs/gate.md states these. Logs take up to 2 s of the time. */
const mostExplained = 100;
const explainMs = 5000;

/** The wait has its outcome, so a failure here costs only the detail. */
export async function findCauses(fleet: Fleet, items: readonly Status[], logs: boolean | undefined): Promise<Causes> {
  // What is absent or outdated has no blocker: an explanation of it would be one of the old release.
  const blocked = items
    .filter(({ blocker }) => blocker)
    .sort((a, b) => Number(b.state === "failing") - Number(a.state === "failing"))
    .slice(0, mostExplained);
  const explained = await Promise.all(
    blocked.map(({ ref }) => {
      const target = { ...ref, kind: kindOf(ref) };
      return fleet.explain(target, { logs, signal: AbortSignal.timeout(explainMs) }).catch(() => undefined);
    }),
  );
  const explanations = explained.filter((one) => one !== undefined);

  const causes = new Map<string, FleetCause>();
  for (const { ref, rootCauses } of explanations) {
    for (const { alsoBlocks, ...fault } of rootCauses) {
      const key = `${refKey(fault.ref)} ${fault.reason}`;
      const { blocks = [], ...earlier } = causes.get(key) ?? {};
      causes.set(key, { ...fault, ...earlier, blocks: [...blocks, ref] });
    }
  }
  const rollouts = new Map(explanations.flatMap(({ rollouts = [] }) => rollouts).map((one) => [refKey(one.ref), one]));
  return {
    rootCauses: foldCauses([...causes.values()], (cause) => wellKnownFault(cause) ?? sameRelease(cause)).map(
      ({ whole }) => whole,
    ),
    rollouts: [...rollouts.values()],
  };
}

/** One release, so a pod that fails in the same words in two clusters fails of one cause. */
function sameRelease({ ref, reason, message, log, blocks }: FleetCause): string | undefined {
  if (ref.kind !== "Pod") return undefined;
  const blocked = blocks.map(({ kind, namespace, name }) => [kind, namespace, name]);
  // The count of restarts, and the node, differ from pod to pod.
  const words = message.replace(/ \(on [^)]*\)/, "").replace(/\b\d+ restarts?/, "");
  return JSON.stringify([blocked, reason, words, log?.image, log?.lines.map((line) => line.replace(/\d+/g, ""))]);
}
