import { describe, expect, it } from "vitest";
import { resource, Widget, widget } from "../test/widget.js";
import { byType, combine, counter, defineKind, eachValue, MalformedError, optional } from "./index.js";

const fields = Widget.select({
  metadata: { labels: { "example.com/tier": String } },
  spec: { paused: Boolean, multinode: optional({ nodeCount: Number }) },
  status: {
    observedGeneration: Number,
    readyReplicas: counter,
    parts: [{ name: String }],
    conditions: byType({ Ready: { status: String } }),
  },
});

const ready = { type: "Ready", status: "True" };
const other = { type: "Other", status: "False" };

describe("project", () => {
  it("gives the identity and the selected fields, and nothing else", () => {
    const object = widget("a", {
      metadata: { generation: 3, labels: { "example.com/tier": "gold", app: "chat" } },
      spec: { replicas: 2, paused: false, multinode: {} },
      status: { observedGeneration: 0, readyReplicas: 2, parts: [{ name: "p", size: 1 }], conditions: [other, ready] },
    });
    expect(fields.project(object)).toStrictEqual({
      apiVersion: "example.com/v1",
      kind: "Widget",
      metadata: { name: "a", namespace: "serving", uid: "uid-a", labels: { "example.com/tier": "gold" } },
      spec: { paused: false, multinode: { nodeCount: undefined } },
      status: {
        observedGeneration: 0,
        readyReplicas: 2,
        parts: [{ name: "p" }],
        conditions: { Ready: { status: "True" } },
      },
    });
  });

  it.each([undefined, null])("reads %s blocks as empty", (absent) => {
    const { metadata, spec, status } = fields.project(
      widget("a", { metadata: { namespace: undefined, uid: undefined }, spec: absent, status: absent }),
    );
    expect({ metadata, spec, status }).toStrictEqual({
      metadata: { name: "a", namespace: "", uid: "", labels: { "example.com/tier": undefined } },
      spec: { paused: undefined, multinode: undefined },
      status: { observedGeneration: undefined, readyReplicas: 0, parts: [], conditions: { Ready: undefined } },
    });
  });

  it("keeps every key of a map as data", () => {
    const labels = JSON.parse('{"__proto__": "a", "constructor": "b", "gone": null}');
    const all = Widget.select({ metadata: { labels: eachValue(String) } });
    expect(Object.entries(all.project(widget("a", { metadata: { labels } })).metadata.labels)).toEqual([
      ["__proto__", "a"],
      ["constructor", "b"],
    ]);
  });

  it.each([
    [{ status: { readyReplicas: "2" } }, "status.readyReplicas must be a number, but is a string"],
    [{ spec: [] }, "spec must be an object, but is a list"],
    [{ status: { parts: {} } }, "status.parts must be a list, but is an object"],
    [{ status: { parts: [{}, { name: 7 }] } }, "status.parts[1].name must be a string, but is a number"],
    [
      { metadata: { labels: { "example.com/tier": true } } },
      'metadata.labels["example.com/tier"] must be a string, but is a boolean',
    ],
  ])("names the object and the field of %j", (patch, problem) => {
    expect(() => fields.project(widget("a", patch))).toThrow(MalformedError);
    expect(() => fields.project(widget("a", patch))).toThrow(`Widget/a: ${problem}`);
  });
});

describe("changedField", () => {
  it.each([
    [{ readyReplicas: 1 }, { readyReplicas: 2 }, "status.readyReplicas"],
    [{}, { readyReplicas: 0 }, undefined],
    [{}, { observedGeneration: 0 }, "status.observedGeneration"],
    [{}, { parts: [] }, undefined],
    [{}, { parts: [{}] }, "status.parts"],
    [{ parts: [{ name: "a" }] }, { parts: [{ name: "b" }] }, "status.parts[0].name"],
    [{ parts: [{ size: 1 }] }, { parts: [{ size: 2 }] }, undefined],
    [{ conditions: [ready] }, { conditions: [other, { ...ready, reason: "Fine" }] }, undefined],
    [{ conditions: [ready] }, { conditions: [{ ...ready, status: "False" }] }, "status.conditions.Ready.status"],
    [{ conditions: [ready] }, { conditions: [] }, "status.conditions.Ready"],
  ])("from %j to %j is %s", (before, after, field) => {
    const [a, b] = [before, after].map((status) => widget("a", { status }));
    expect([fields.changedField(a, b), fields.changedField(b, a)]).toEqual([field, field]);
    expect(fields.changed(a, b)).toBe(field !== undefined);
  });

  it("counts creation, deletion and replacement", () => {
    const [a, again] = [widget("a"), widget("a", { metadata: { uid: "new" } })];
    const seen = [fields.changedField(undefined, a), fields.changedField(a, undefined), fields.changedField(a, again)];
    expect(seen).toEqual(["metadata.uid", "metadata.uid", "metadata.uid"]);
  });

  it("counts becoming malformed, and not staying so", () => {
    const broken = (replicas: number) => widget("a", { spec: { paused: "yes", replicas } });
    expect(fields.changed(widget("a"), broken(1))).toBe(true);
    expect(fields.changed(broken(1), broken(2))).toBe(false);
  });
});

describe("combine", () => {
  it("selects the fields of both", () => {
    const both = combine(fields, Widget.select({ status: { parts: [{ size: counter }] } }));
    const object = widget("a", { status: { parts: [{ name: "p", size: 2 }] } });
    expect(both.project(object).status.parts).toEqual([{ name: "p", size: 2 }]);
  });

  it("refuses two kinds, and one field in two forms", () => {
    const gadgets = defineKind<object>({ ...resource, kind: "Gadget" }).select({});
    expect(() => combine(fields, gadgets)).toThrow("Cannot combine");
    expect(() => combine(fields, Widget.select({ status: { readyReplicas: Number } }))).toThrow("in two ways");
  });
});
