import fc from "fast-check";
import { expect, it } from "vitest";
import { divide } from "./division.js";
import type { Holder } from "./division.js";

const named = (prefix: string, count: number) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

function holdersOf(division: ReadonlyMap<string, string>, names: readonly string[]): Holder[] {
  return names.map((name) => ({
    name,
    claims: [...division.keys()].filter((cluster) => division.get(cluster) === name),
  }));
}

/** Any earlier state: each cluster is held by some replica, or by one that has gone. */
const states = fc
  .tuple(fc.integer({ min: 1, max: 6 }), fc.array(fc.nat(7), { maxLength: 40, size: "max" }))
  .map(([replicas, places]) => {
    const before = new Map(places.map((place, i) => [`c${i}`, `r${place}`]));
    const names = named("r", replicas);
    return { before, names, clusters: [...before.keys()], holders: holdersOf(before, names) };
  });

it("gives every cluster to one replica, evenly, with the fewest moves that allows", () => {
  const property = fc.property(states, ({ before, names, clusters, holders }) => {
    const after = divide(clusters, holders);
    const sizes = holdersOf(after, names).map(({ claims }) => claims.length);
    expect([...after.keys()].sort()).toEqual(clusters.toSorted());
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);

    // Most can stay if the larger shares go to those who hold most.
    const descending = (counts: number[]) => counts.toSorted((a, b) => b - a);
    const held = descending(holders.map(({ claims }) => claims.length));
    const mostKept = descending(sizes).reduce((sum, size, i) => sum + Math.min(size, held[i]!), 0);
    expect(clusters.filter((cluster) => after.get(cluster) === before.get(cluster))).toHaveLength(mostKept);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("stays the same however far it has been carried out, and in whatever order things are listed", () => {
  const progress = fc.infiniteStream(fc.constantFrom("held", "released", "taken"));
  const property = fc.property(states, progress, ({ before, names, clusters, holders }, steps) => {
    const target = divide(clusters, holders);
    const partway = new Map(before);
    for (const cluster of clusters.filter((one) => target.get(one) !== before.get(one))) {
      const step = steps.next().value;
      if (step !== "held") partway.set(cluster, step === "taken" ? target.get(cluster)! : "nobody");
    }
    expect(divide(clusters.toReversed(), holdersOf(partway, names).toReversed())).toEqual(target);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

it("moves a quarter of 1,000 clusters when a fourth replica joins, all of them to it", () => {
  const clusters = named("c", 1000);
  const before = divide(clusters, holdersOf(new Map(), named("r", 3)));
  const after = divide(clusters, holdersOf(before, named("r", 4)));
  const moved = clusters.filter((cluster) => after.get(cluster) !== before.get(cluster));
  expect(moved.map((cluster) => after.get(cluster))).toEqual(Array(250).fill("r3"));
});

it("ignores claims on clusters that have left, and gives nothing to nobody", () => {
  const holders = [
    { name: "a", claims: ["gone", "lost"] },
    { name: "b", claims: ["x"] },
  ];
  expect(Object.fromEntries(divide(["x", "y"], holders))).toEqual({ x: "b", y: "a" });
  expect(divide(["x"], []).size).toBe(0);
});
