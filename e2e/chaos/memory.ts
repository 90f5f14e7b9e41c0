/** In bytes. The heaps are measured after a full collection, and include buffers. */
export interface Sample {
  readonly main: number;
  readonly worker: number;
  readonly resident: number;
}

export const megabyte = 1 << 20;

/** The resident size is there for what dead workers leave behind. It also moves with the number of live ones. */
const allowed: Sample = { main: 2 * megabyte, worker: 2 * megabyte, resident: 150 * megabyte };

/**
 * Compares the last third of a run with the middle one; the first is warm-up. Each counts by its lowest sample,
 * since lists in progress only ever add.
 */
export function growthIn(samples: readonly Sample[]) {
  const third = Math.floor(samples.length / 3);
  const [middle, last] = [samples.slice(-2 * third, -third), samples.slice(-third)];
  return (["main", "worker", "resident"] as const).map((part) => {
    const lowest = (some: readonly Sample[]) => Math.min(...some.map((sample) => sample[part]));
    return { part, grown: lowest(last) - lowest(middle), allowed: allowed[part] };
  });
}
