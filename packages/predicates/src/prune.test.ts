import fc from "fast-check";
import { expect, it } from "vitest";
import { resource, Widget, widget } from "../test/widget.js";
import type { AnyFields } from "./fields.js";
import {
  byType,
  counter,
  createPruner,
  defineKind,
  eachValue,
  firstDropped,
  narrow,
  not,
  optional,
  selectFrom,
  where,
} from "./index.js";
import type { Selection } from "./index.js";

it("keeps what any selection reads, as Kubernetes JSON", () => {
  const prune = createPruner([
    Widget.select({ spec: { replicas: Number }, status: { conditions: byType({ Ready: { status: String } }) } }),
    Widget.select({ metadata: { labels: { app: String } } }),
  ]);
  const object = widget("a", {
    metadata: { labels: { app: "chat", tier: "gold" }, managedFields: [{}] },
    spec: { replicas: 2, paused: true },
    status: { conditions: [{ type: "Other" }, { type: "Ready", status: "True", reason: "Fine" }] },
  });
  expect(prune(object)).toStrictEqual(
    widget("a", {
      metadata: { labels: { app: "chat" } },
      spec: { replicas: 2 },
      status: { conditions: [{ type: "Ready", status: "True" }] },
    }),
  );
});

// Few names, so that selections overlap each other and meet the data.
const name = fc.constantFrom("a", "b", "type");
const mapOf = <T>(item: fc.Arbitrary<T>) => fc.dictionary(name, item, { noNullPrototype: true });

function fields(depth: number): fc.Arbitrary<AnyFields> {
  const leaf = fc.constantFrom<AnyFields>(true, String, Number, counter);
  if (depth === 0) return leaf;
  const inner = fields(depth - 1);
  return fc.oneof(
    leaf,
    mapOf(inner),
    mapOf(inner).map(optional),
    mapOf(mapOf(inner)).map(byType),
    fc.tuple(inner),
    inner.map(eachValue),
  );
}

function values(depth: number): fc.Arbitrary<unknown> {
  const leaf = fc.oneof(name, fc.constantFrom(0, 1, null));
  if (depth === 0) return leaf;
  const inner = values(depth - 1);
  const condition = fc.tuple(mapOf(inner), name).map(([rest, type]) => ({ ...rest, type }));
  return fc.oneof(leaf, mapOf(inner), fc.array(fc.oneof(inner, condition), { maxLength: 3 }));
}

it("keeps what a narrowed selection's predicate reads", () => {
  const isPaused = where(Widget.select({ spec: { paused: Boolean } }), ({ spec }) => spec.paused === true);
  const prune = createPruner([narrow(Widget.select({}), not(isPaused))]);
  expect(prune(widget("a", { spec: { replicas: 2, paused: true } })).spec).toEqual({ paused: true });
});

it("says that it drops a field of a selection unless it changes nothing that the selection sees", () => {
  let covered = 0;
  const property = fc.property(
    fc.array(fields(2), { minLength: 1, maxLength: 4 }),
    fields(2),
    values(3),
    (all, other, spec) => {
      const kind = defineKind(resource);
      const [asked, ...declared] = [other, ...all].map((spec): Selection<unknown> => selectFrom(kind, { spec }));
      const prune = createPruner(declared);
      for (const { shape } of declared) expect(firstDropped(prune.mask, shape)).toBeUndefined();
      if (firstDropped(prune.mask, asked!.shape)) return;
      covered++;
      const object = widget("a", { spec });
      const outcome = (of: typeof object) => {
        try {
          return asked!.project(of);
        } catch {
          return "malformed";
        }
      };
      // What a malformed object lacks is beside the point.
      if (outcome(object) !== "malformed") expect(outcome(prune(object))).toEqual(outcome(object));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 600 });
  expect(covered).toBeGreaterThan(50);
});

it("never changes what a selection sees, nor what it complains of", () => {
  const property = fc.property(fc.array(fields(2), { minLength: 1, maxLength: 3 }), values(3), (all, spec) => {
    const kind = defineKind(resource);
    const selections = all.map((spec) => selectFrom(kind, { spec }));
    const object = widget("a", { spec });
    const pruned = createPruner(selections)(object);
    for (const selection of selections) expect(selection.changedField(object, pruned)).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
