import { ObjectSerializer } from "@kubernetes/client-node/dist/gen/models/ObjectSerializer.js";
import type { V1Pod, V1PodList, V1Service, V1StatefulSet } from "@kubernetes/client-node";
import { describe, expect, it } from "vitest";
import { allOf, byType, createSnapshot, defineKind, narrow, rule, updated } from "./index.js";
import type { ChangePredicate, Selection } from "./index.js";

const v1 = { versions: ["v1"], namespaced: true } as const;
const Pod = defineKind<V1Pod>({ ...v1, group: "", kind: "Pod", plural: "pods" });
const StatefulSet = defineKind<V1StatefulSet>({ ...v1, group: "apps", kind: "StatefulSet", plural: "statefulsets" });
const readiness = Pod.select({
  status: { conditions: byType({ Ready: { status: String, lastTransitionTime: String } }) },
});
const whole = Pod.select({ status: true });

const since = "2026-03-01T12:00:00Z";
const item = (status: string, lastTransitionTime = since) => ({
  metadata: { name: "db-0", namespace: "a", ownerReferences: [{ uid: "1", controller: true }] },
  status: { conditions: [{ type: "Ready", status, lastTransitionTime }] },
});
const watched = (status: string) => ({ apiVersion: "v1", kind: "Pod", ...item(status) });
interface Classes {
  V1Pod: V1Pod;
  V1PodList: V1PodList;
  V1Service: V1Service;
  V1StatefulSet: V1StatefulSet;
}
const parsed = <Name extends keyof Classes>(json: object, type: Name): Classes[Name] =>
  ObjectSerializer.deserialize(json, type, "");
const listed = (status: string, time?: string) => parsed(item(status, time), "V1Pod");

describe.each<[string, Selection<unknown>]>([
  ["single fields", readiness],
  ["a whole block", whole],
])("a selection of %s", (_, { project, changed }) => {
  it("projects a listed object as it does the same from a watch", () => {
    expect(listed("True").status?.conditions?.[0]?.lastTransitionTime).toBeInstanceOf(Date);
    expect(project(listed("True"))).toStrictEqual(project(watched("True")));
    expect([changed(listed("True"), watched("True")), changed(listed("True"), listed("True"))]).toEqual([false, false]);
  });

  it("sees a change beside a date, and in one", () => {
    expect(changed(listed("True"), listed("False"))).toBe(true);
    expect(changed(listed("True"), listed("True", "2026-03-01T12:00:01Z"))).toBe(true);
  });
});

it("names an invalid date", () => {
  expect(() => readiness.project(listed("True", "soon"))).toThrow(
    "Pod/db-0: status.conditions.Ready.lastTransitionTime must be a string, but is an invalid date",
  );
});

it("still takes a predicate that was written for parsed JSON", () => {
  const named: ChangePredicate = (_, after) => after?.metadata.name.startsWith("db") === true;
  const byHand: Selection<unknown> = { ...readiness, changed: named };
  for (const changed of [byHand.changed, narrow(readiness, named).changed, allOf(updated, named)])
    expect(changed(listed("True"), listed("False"))).toBe(true);
});

describe("a snapshot", () => {
  const isUp = rule(readiness, ({ status }) => status.conditions.Ready?.status === "True");
  const members = rule(StatefulSet.select({}), (_, view) => view.owned(isUp).results());
  const set = parsed({ metadata: { name: "db", namespace: "a", uid: "1" } }, "V1StatefulSet");
  const list = parsed({ apiVersion: "v1", kind: "PodList", items: [item("True")] }, "V1PodList");
  const now = new Date(since);

  it.each([
    ["a list", [list]],
    ["its items", list.items],
  ])("takes %s", (_, pods) => {
    const { result, affectedBy } = createSnapshot([set, ...pods], { now }).evaluate(members, set);
    expect(result).toEqual([true]);
    expect(affectedBy(listed("True"), watched("True"))).toBe(false);
    expect(affectedBy(listed("True"), listed("False"))).toBe(true);
    expect(affectedBy(item("True"), undefined)).toBe(true);
    expect(affectedBy(parsed(item("True"), "V1Service"), undefined)).toBe(false);
  });

  it("does not take a class for a custom kind of the same name", () => {
    const [own, knative] = ["", "serving.knative.dev"].map((group) =>
      defineKind({ ...v1, group, kind: "Service", plural: "services" }),
    );
    const snapshot = createSnapshot([parsed(item("True"), "V1Service")], { now });
    expect([snapshot.objects(knative!).length, snapshot.objects(own!).length]).toEqual([0, 1]);
  });

  it("refuses an object whose kind nothing tells, which would look absent", () => {
    expect(() => createSnapshot([item("True")], { now })).toThrow('"db-0" has no apiVersion and kind: pass the list');
  });
});
