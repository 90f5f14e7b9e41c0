import { refKey } from "@muster/api/fleet";
import type { FleetCause } from "@muster/api/fleet";

const mostAlike = 100;

/** The same well-known fault of the same image is one cause, wherever it shows. */
export function wellKnownFault({ ref, log }: FleetCause): string | undefined {
  return log?.class && log.image ? JSON.stringify([ref.kind, log.class, log.image]) : undefined;
}

/** Causes with one key become one, which takes the place of the worst. */
export function foldAcrossClusters(causes: readonly FleetCause[], keyOf = wellKnownFault): FleetCause[] {
  const groups = new Map<string | FleetCause, [FleetCause, ...FleetCause[]]>();
  for (const cause of causes) {
    const key = keyOf(cause) ?? cause;
    if (!groups.get(key)?.push(cause)) groups.set(key, [cause]);
  }
  return [...groups.values()].map((group) => (group.length > 1 ? folded(group) : group[0]));
}

function folded(group: readonly [FleetCause, ...FleetCause[]]): FleetCause {
  const [first, ...others] = group;
  const blocks = new Map(group.flatMap((cause) => cause.blocks).map((ref) => [refKey(ref), ref]));
  return {
    ...first,
    count: group.reduce((sum, { count }) => sum + count, 0),
    alike: [...first.alike, ...others.flatMap(({ ref, alike }) => [ref, ...alike])].slice(0, mostAlike),
    blocks: [...blocks.values()],
    // The remedy for a fault of nodes names those of one cluster.
    hint: others.every(({ hint }) => hint === first.hint)
      ? first.hint
      : `In ${first.ref.cluster}, for one: ${first.hint}`,
  };
}
