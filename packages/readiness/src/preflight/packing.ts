// Whether pods fit on nodes. The scheduler takes them one by one and in any order, so that finding a packing does not
// show that it will, and failing to find one does not show that there is none. Hence a test for each of the three.
import { amountIn, gpusIn, sumOf } from "../kubernetes/requests.js";
import type { Amounts } from "../kubernetes/requests.js";

/** What is left on each node, by name. */
export type Free = ReadonlyMap<string, Amounts>;

/** Equal pods. */
export interface Batch {
  readonly requests: Amounts;
  readonly count: number;
  /** Those that they may use. */
  readonly nodes: ReadonlySet<string>;
}

export function times(amounts: Amounts, factor: number): Amounts {
  return Object.fromEntries(Object.entries(amounts).map(([resource, amount]) => [resource, amount * factor]));
}

function slotsIn(free: Amounts = {}, requests: Amounts): number {
  let slots = Infinity;
  for (const resource in requests) slots = Math.min(slots, amountIn(free, resource) / amountIn(requests, resource));
  return Math.max(0, Math.floor(slots));
}

function total(numbers: Iterable<number>): number {
  let sum = 0;
  for (const number of numbers) sum += number;
  return sum;
}

/** How many such pods the nodes take, if no others come. */
export function slotsFor({ requests, nodes }: Pick<Batch, "requests" | "nodes">, free: Free): number {
  return total([...nodes].map((node) => slotsIn(free.get(node), requests)));
}

export function hasSlot({ requests, nodes }: Batch, free: Free): boolean {
  for (const node of nodes) if (slotsIn(free.get(node), requests) > 0) return true;
  return false;
}

function isWithin(some: ReadonlySet<string>, all: ReadonlySet<string>): boolean {
  if (some === all) return true;
  for (const node of some) if (!all.has(node)) return false;
  return true;
}

export interface Shortfall<B extends Batch> {
  /** One of those that cannot all have room. */
  readonly batch: B;
  /** Undefined if it is pods of the batch's size that were counted. */
  readonly resource: string | undefined;
  readonly wanted: number;
  readonly offered: number;
  /** All whose pods were counted. */
  readonly among: readonly B[];
}

/** A proof that no packing has room for both `own` and `others`. Undefined if none is found. */
export function shortfallOf<B extends Batch>(
  own: readonly B[],
  others: readonly B[],
  free: Free,
): Shortfall<B> | undefined {
  for (const batch of own) {
    const { requests, nodes } = batch;
    const confined = [...own, ...others].filter((other) => isWithin(other.nodes, nodes));
    const asLarge = confined.filter((other) => slotsIn(other.requests, requests) > 0);
    const [wanted, offered] = [total(asLarge.map(({ count }) => count)), slotsFor(batch, free)];
    if (wanted > offered) return { batch, resource: undefined, wanted, offered, among: asLarge };
    for (const resource of Object.keys(requests)) {
      const among = confined.filter((other) => amountIn(other.requests, resource) > 0);
      const wanted = total(among.map((other) => other.count * amountIn(other.requests, resource)));
      const offered = total([...nodes].map((node) => Math.max(0, amountIn(free.get(node) ?? {}, resource))));
      if (wanted > offered) return { batch, resource, wanted, offered, among };
    }
  }
  return undefined;
}

/** Places the largest pods first, each on the first node with room. Gives what is left, and a batch that is left over. */
export function pack<B extends Batch>(
  batches: readonly B[],
  free: Free,
): { readonly left: Free; readonly unplaced?: B } {
  const left = new Map(free);
  let unplaced: B | undefined;
  const largestFirst = batches.toSorted(
    (a, b) => gpusIn(b.requests) - gpusIn(a.requests) || a.nodes.size - b.nodes.size,
  );
  for (const batch of largestFirst) {
    let { count } = batch;
    for (const node of batch.nodes) {
      if (count === 0) break;
      const placed = Math.min(count, slotsIn(left.get(node), batch.requests));
      if (placed > 0) left.set(node, sumOf([left.get(node) ?? {}, times(batch.requests, -placed)]));
      count -= placed;
    }
    if (count > 0) unplaced ??= batch;
  }
  return { left, unplaced };
}

/** Whether all of `own` find room, wherever and in whatever order the scheduler puts them and the `others`. */
export function fitsInAnyOrder(own: readonly Batch[], others: readonly Batch[], free: Free): boolean {
  const all = [...own, ...others];
  return own.every((batch) => {
    const rivals = all.filter((other) => other !== batch);
    const worstLoss = new Map<Batch, number>();
    let [slots, safeSlots] = [0, 0];
    for (const node of batch.nodes) {
      const left = free.get(node) ?? {};
      const here = slotsIn(left, batch.requests);
      if (here === 0) continue;
      const present = rivals.flatMap((rival) => {
        const most = rival.nodes.has(node) ? Math.min(rival.count, slotsIn(left, rival.requests)) : 0;
        return most > 0 ? [{ rival, most }] : [];
      });
      let safe = here;
      for (const [resource, amount] of Object.entries(batch.requests)) {
        const taken = total(present.map(({ rival, most }) => most * amountIn(rival.requests, resource)));
        const remaining = Math.max(0, Math.floor((amountIn(left, resource) - taken) / amount));
        if (remaining >= here) continue;
        safe = Math.min(safe, remaining);
        for (const { rival } of present) {
          const loss = Math.ceil(amountIn(rival.requests, resource) / amount);
          worstLoss.set(rival, Math.max(worstLoss.get(rival) ?? 0, loss));
        }
      }
      slots += here;
      safeSlots += safe;
      if (safeSlots >= batch.count) return true;
    }
    // Each rival pod lands on only one node, and costs at most so many slots there.
    const lost = total([...worstLoss].map(([rival, loss]) => loss * Math.min(rival.count, slotsFor(rival, free))));
    return slots - lost >= batch.count;
  });
}
