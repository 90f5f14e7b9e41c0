export interface Holder {
  readonly name: string;
  readonly claims: readonly string[];
}

/**
 * Which holder is to run each cluster: all get as many, within one, and as few clusters move as that allows.
 * The answer stays the same while the holders carry it out, in any order, so each can work it out by itself.
 */
export function divide(clusters: readonly string[], holders: readonly Holder[]): Map<string, string> {
  const free = new Set(clusters.toSorted());
  const hands = holders
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, claims }) => ({ name, held: claims.filter((cluster) => free.delete(cluster)).sort() }));

  const fewest = Math.floor(clusters.length / hands.length);
  // The odd clusters go first to those who have one too many already, which saves a move each.
  const larger = new Set(
    hands
      .toSorted((a, b) => Number(b.held.length > fewest) - Number(a.held.length > fewest))
      .slice(0, clusters.length % hands.length),
  );
  const shares = hands.map((hand) => ({ ...hand, size: fewest + Number(larger.has(hand)) }));
  const pool = [...free, ...shares.flatMap(({ held, size }) => held.slice(size))].sort();

  const division = new Map<string, string>();
  for (const { name, held, size } of shares) {
    const kept = held.slice(0, size);
    for (const cluster of [...kept, ...pool.splice(0, size - kept.length)]) division.set(cluster, name);
  }
  return division;
}
