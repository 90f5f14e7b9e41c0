// @muster/api's `generate` script copies this file, so that its users rank causes alike: it must import nothing.

interface Ranked {
  readonly state: string;
  readonly reason: string;
  readonly waitsForCapacity?: boolean | undefined;
}

/** A pod that fails only by the clock may be waiting for a peer, whose own fault then says more. */
const urgencyOfDeadlines = new Map([
  ["ReadinessLost", 0.5],
  ["StartDeadlineExceeded", 1.5],
]);

/** Lowest first: what is broken, then what lacks capacity, then what is merely slow. */
export function urgency({ state, reason, waitsForCapacity }: Ranked): number {
  if (waitsForCapacity) return 1;
  if (state === "failing") return urgencyOfDeadlines.get(reason) ?? 0;
  return state === "ready" ? 3 : 2;
}

type Blocking = Ranked & { readonly blocks: readonly unknown[] };

/** Worst first, and of equally bad ones first that which blocks most. */
export function compareFaults(a: Blocking, b: Blocking): number {
  return urgency(a) - urgency(b) || b.blocks.length - a.blocks.length;
}
