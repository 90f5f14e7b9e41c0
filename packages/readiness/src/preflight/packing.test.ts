import fc from "fast-check";
import { expect, it } from "vitest";
import { fitsInAnyOrder, shortfallOf } from "./packing.js";

const names = ["a", "b", "c"];
const amounts = (cpu: number, gpu: number) =>
  fc.record({ cpu: fc.integer({ min: 1, max: cpu }), gpu: fc.integer({ min: 1, max: gpu }) });
const anyBatch = fc.record({
  requests: amounts(3, 4),
  count: fc.integer({ min: 1, max: 2 }),
  nodes: fc.subarray(names, { minLength: 2 }).map((some) => new Set(some)),
});
interface Amounts {
  cpu: number;
  gpu: number;
}
interface Pod {
  requests: Amounts;
  nodes: Set<string>;
}

/** Tries every order and every choice of node. */
function outcomes(pods: Pod[], free: Map<string, Amounts>, seen = new Set<"placed" | "stuck">()) {
  if (pods.length === 0) seen.add("placed");
  for (const pod of new Set(pods)) {
    const left = (node: string) => ({
      cpu: free.get(node)!.cpu - pod.requests.cpu,
      gpu: free.get(node)!.gpu - pod.requests.gpu,
    });
    const open = [...pod.nodes].filter((node) => left(node).cpu >= 0 && left(node).gpu >= 0);
    if (open.length === 0) seen.add("stuck");
    for (const node of open) {
      if (seen.size < 2) outcomes(pods.toSpliced(pods.indexOf(pod), 1), new Map(free).set(node, left(node)), seen);
    }
  }
  return seen;
}

it("promises room only where no order gets stuck, and denies it only where every order does", () => {
  const scenes = fc.tuple(
    fc.array(anyBatch, { minLength: 2, maxLength: 3 }),
    fc.tuple(amounts(12, 8), amounts(12, 8), amounts(12, 8)),
  );
  const counts = { promised: 0, denied: 0 };
  for (const [batches, offers] of fc.sample(scenes, { seed: 17, numRuns: 600 })) {
    const free = new Map(names.map((name, at) => [name, offers[at]!]));
    const promised = fitsInAnyOrder(batches, [], free);
    const denied = shortfallOf(batches, [], free) !== undefined;
    if (!promised && !denied) continue;
    const pods = batches.flatMap((batch) => Array.from({ length: batch.count }, () => batch));
    expect([...outcomes(pods, free)]).toEqual([promised ? "placed" : "stuck"]);
    counts[promised ? "promised" : "denied"]++;
  }
  expect(Math.min(counts.promised, counts.denied)).toBeGreaterThan(30);
});
