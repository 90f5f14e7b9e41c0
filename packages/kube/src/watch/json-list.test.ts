import fc from "fast-check";
import { expect, it } from "vitest";
import { parseList, parseListInBatches } from "./json-list.js";
import type { JsonList } from "./json-list.js";

const whole = (list: JsonList | undefined) => list && { metadata: list.metadata, items: [...list.items] };
const tricky = fc.oneof(
  fc.jsonValue({ maxDepth: 3 }),
  fc.constantFrom("items", '"items":[', "\\", "],", { items: [1] }),
);

it("gives in batches what it gives at once, wherever the items stand", () => {
  const fields = fc
    .tuple(tricky, fc.oneof(fc.array(tricky), tricky), tricky)
    .chain(([metadata, items, other]) =>
      fc.shuffledSubarray(Object.entries({ metadata, items, other }), { minLength: 2 }),
    );
  fc.assert(
    fc.property(fields, fc.nat(2), fc.nat(40), (entries, indent, batchBytes) => {
      const bytes = Buffer.from(JSON.stringify(Object.fromEntries(entries), undefined, indent));
      expect(whole(parseListInBatches(bytes, batchBytes))).toEqual(whole(parseList(bytes)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it("takes no part of a page for the whole", () => {
  const bytes = Buffer.from('{"items":[{"a":1},{"b":"]"}],"metadata":{}}');
  for (let end = 0; end < bytes.length; end++) expect(parseListInBatches(bytes.subarray(0, end), 1)).toBeUndefined();
});

it("refuses one object that is too large to parse", () => {
  const page = parseListInBatches(Buffer.from(`{"items":[{},"${"x".repeat(33 << 20)}"]}`));
  expect(() => whole(page)).toThrow("an object is larger than 32 MB");
});
