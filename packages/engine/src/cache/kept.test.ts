import { builtInControllers, defaultSettings } from "@muster/controllers";
import { whyJson } from "@muster/kube";
import { catalog, Pod } from "@muster/readiness/rules";
import { expect, it } from "vitest";
import { declaredBy, keptOf } from "./kept.js";

const ofControllers = () =>
  builtInControllers.flatMap(({ create }) => create({ settings: defaultSettings, catalog }).selections);
const selections = ofControllers();
const declared = declaredBy(catalog, selections);
// A kind's own list has all that was ever selected, so it shows what a controller has forgotten to declare.
const everSelected = new Map(selections.map(({ kind }) => [kind, [...kind.selections]]));

it.each(["Pod", "Node", "Event", "Deployment.apps", "ReplicaSet.apps", "StatefulSet.apps", "DaemonSet.apps"])(
  "can read all that rules and controllers select of %s as protobuf; if not, add to kube's protobuf/schema.ts",
  (id) => {
    const kind = catalog.kinds.find((each) => each.id === id)!;
    expect(whyJson(kind, "v1", keptOf(kind, declared(kind)).prune.mask)).toBeUndefined();
  },
);

it("keeps the same fields whatever else has been imported or selected", () => {
  Pod.select({ status: { podIP: String } });
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "a" }, status: { phase: "Running", podIP: "::1" } };
  expect(keptOf(Pod, declaredBy(catalog)(Pod)).prune(pod).status).toEqual({ phase: "Running" });
});

it("gives clusters that declare the same fields one pruner", () => {
  expect(keptOf(Pod, declaredBy(catalog, ofControllers())(Pod))).toBe(keptOf(Pod, declared(Pod)));
});

it("keeps every field that a controller selects", () => {
  for (const [kind, all] of everSelected)
    for (const selection of all) expect(() => keptOf(kind, declared(kind)).check(selection)).not.toThrow();
});
