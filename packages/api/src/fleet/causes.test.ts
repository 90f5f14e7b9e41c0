import fc from "fast-check";
import { expect, it } from "vitest";
import { rankCauses } from "./causes.js";
import type { FleetCause } from "./model.js";

function cause(cluster: string, name: string, blocked: number, fields: Partial<FleetCause> = {}): FleetCause {
  const ref = { cluster, apiVersion: "v1", kind: "Pod", namespace: "ml", name };
  const blocks = Array.from({ length: blocked }, (_, at) => ({ ...ref, kind: "Model", name: `${name}-${at}` }));
  const usual = { state: "failing", reason: "CrashLoopBackOff", message: "", hint: "", count: 1 } as const;
  return { ...usual, ref, blocks, alike: [], waitsForCapacity: false, ...fields };
}

const log = { container: "main", class: "GpuOutOfMemory", lines: [], image: "vllm:1" };
const causes = [
  cause("eu", "slow", 9, { state: "progressing" }),
  cause("eu", "quota", 5, { state: "progressing", waitsForCapacity: true }),
  cause("eu", "crash", 2),
  cause("eu", "other-image", 1, { log: { ...log, image: "vllm:2" } }),
  ...["us", "ap", "eu"].map((cluster) => cause(cluster, "oom", 1, { log, hint: `look in ${cluster}` })),
];

it("puts what is broken first, and counts a fault in all its clusters, in whatever order they come", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(causes, { minLength: causes.length }), (shuffled) => {
      const ranked = rankCauses(shuffled).map(({ whole }) => whole);
      expect(ranked.map(({ ref }) => ref.name)).toEqual(["oom", "crash", "other-image", "quota", "slow"]);
      expect(ranked[0]).toMatchObject({ count: 3, blocks: { length: 3 }, hint: "In ap, for one: look in ap" });
    }),
    { seed: 1 },
  );
});
