import { deepEqual } from "@muster/predicates";
import fc from "fast-check";
import { expect, it } from "vitest";
import { reuse } from "./reuse.js";

it("keeps the untouched parts of the old object", () => {
  const old = { spec: { volumes: [{ name: "a" }] }, status: { conditions: [{ type: "A" }, { type: "B" }] } };
  const merged = reuse({ spec: { volumes: [{ name: "a" }] }, status: { conditions: [{ type: "A" }] } }, old);
  expect(merged.spec).toBe(old.spec);
  expect(merged.status.conditions).toEqual([{ type: "A" }]);
  expect(merged.status.conditions[0]).toBe(old.status.conditions[0]);
});

function json(depth: number): fc.Arbitrary<string> {
  const leaf = fc.constantFrom("0", '""', "null", "[]", "{}");
  if (depth === 0) return leaf;
  const field = fc.tuple(fc.constantFrom("a", "__proto__", "constructor"), json(depth - 1));
  return fc.oneof(
    leaf,
    fc.array(json(depth - 1), { maxLength: 2 }).map((items) => `[${items.join()}]`),
    fc.array(field, { maxLength: 2 }).map((fields) => `{${fields.map(([key, item]) => `"${key}":${item}`).join()}}`),
  );
}

it("never changes a value, and gives the old one exactly when the two are equal", () => {
  const property = fc.property(json(2), json(2), (a, b) => {
    for (const [fresh, was] of [
      [a, b],
      [a, a],
    ] as const) {
      const old = JSON.parse(was);
      const merged = reuse(JSON.parse(fresh), old);
      expect([deepEqual(merged, JSON.parse(fresh)), deepEqual(old, JSON.parse(was))]).toEqual([true, true]);
      expect(merged === old).toBe(deepEqual(JSON.parse(fresh), old));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
