import { expect, it } from "vitest";
import { resource, widget } from "../test/widget.js";
import type { WidgetType } from "../test/widget.js";
import { byType, combine, createPruner, defineKind, unlessHealthy, withHealth } from "./index.js";

const Widget = withHealth(
  defineKind<WidgetType>(resource),
  { status: { readyReplicas: Number } },
  ({ status }) => status.readyReplicas === 1,
);
const details = Widget.select({
  spec: { next: unlessHealthy(String) },
  status: { parts: unlessHealthy([{ name: String }]), conditions: byType({ Slow: unlessHealthy({ reason: String }) }) },
});
const spec = { next: "b" };
const [parts, conditions] = [[{ name: "p" }], [{ type: "Slow", reason: "Disk" }]];
const [well, sick, malformed] = [1, 0, "1"].map((readyReplicas) =>
  widget("a", { spec, status: { readyReplicas, parts, conditions } }),
);

it("reads marked fields as absent of a healthy object, and of no other", () => {
  expect(details.project(well!)).toMatchObject({
    spec: { next: undefined },
    status: { parts: [], conditions: { Slow: undefined } },
  });
  for (const object of [sick!, malformed!])
    expect(details.project(object)).toMatchObject({
      spec,
      status: { parts, conditions: { Slow: { reason: "Disk" } } },
    });
});

it("takes a change of health for a change of the marked fields", () => {
  expect([details.changed(well, sick), details.changed(sick, well)]).toEqual([true, true]);
  expect(details.changed(well, { ...well!, spec: { next: "c" } })).toBe(false);
});

it("drops them from a cache, unless another selection wants them always", () => {
  const always = Widget.select({ spec: { next: String } });
  expect(createPruner([details])(well!)).toEqual(
    widget("a", { spec: {}, status: { readyReplicas: 1, conditions: [] } }),
  );
  expect(createPruner([details])(sick!)).toEqual(sick);
  expect(createPruner([details, always])(well!).spec).toEqual(spec);
  expect(combine(details, always).project(well!)).toMatchObject({ spec, status: { parts: [] } });
});

it("changes nothing for a kind that defines no health", () => {
  const plain = defineKind<WidgetType>(resource).select({ spec: { next: unlessHealthy(String) } });
  expect(plain.project(well!).spec).toEqual(spec);
});
