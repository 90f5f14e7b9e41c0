// The fleet's root causes as people are shown them, the same in a terminal and on the page.
import { compareFaults } from "../generated/urgency.js";
import type { FleetCause } from "./model.js";
import { compareRefs, refKey } from "./order.js";

const mostAlike = 100;

export interface RankedCause<Part extends FleetCause = FleetCause> {
  /** All the parts as one, in the words of the first. */
  readonly whole: FleetCause;
  /** Worst first. */
  readonly parts: readonly [Part, ...Part[]];
}

/** Folded, and worst first whatever order they come in. */
export function rankCauses<Part extends FleetCause>(causes: readonly Part[]): RankedCause<Part>[] {
  return foldCauses(causes.toSorted(worstFirst), wellKnownFault).sort((a, b) => worstFirst(a.whole, b.whole));
}

/** The same well-known fault of the same image is one cause, wherever it shows. */
export function wellKnownFault({ ref, log }: FleetCause): string | undefined {
  return log?.class && log.image ? JSON.stringify([ref.kind, log.class, log.image]) : undefined;
}

/** Causes with one key become one, which takes the place of the first. */
export function foldCauses<Part extends FleetCause>(
  causes: readonly Part[],
  keyOf: (cause: Part) => string | undefined,
): RankedCause<Part>[] {
  const groups = new Map<string | Part, [Part, ...Part[]]>();
  for (const cause of causes) {
    const key = keyOf(cause) ?? cause;
    if (!groups.get(key)?.push(cause)) groups.set(key, [cause]);
  }
  return [...groups.values()].map((parts) => ({ parts, whole: parts.length > 1 ? folded(parts) : parts[0] }));
}

function worstFirst(a: FleetCause, b: FleetCause): number {
  return compareFaults(a, b) || compareRefs(a.ref, b.ref);
}

function folded(parts: readonly [FleetCause, ...FleetCause[]]): FleetCause {
  const [first, ...others] = parts;
  const blocks = new Map(parts.flatMap((cause) => cause.blocks).map((ref) => [refKey(ref), ref]));
  return {
    ...first,
    count: parts.reduce((sum, { count }) => sum + count, 0),
    alike: [...first.alike, ...others.flatMap(({ ref, alike }) => [ref, ...alike])].slice(0, mostAlike),
    blocks: [...blocks.values()],
    // The remedy for a fault of nodes names those of one cluster.
    hint: others.every(({ hint }) => hint === first.hint)
      ? first.hint
      : `In ${first.ref.cluster}, for one: ${first.hint}`,
  };
}
