import { createPruner } from "@muster/predicates";
import { expect, it } from "vitest";
import { blamed, crashing, judged, label, merge, node, now, pod, unschedulable } from "../test/build.js";
import { caseNames, objectsOf } from "../test/cases.js";
import { catalog, catalogOf } from "./catalog.js";
import { builtInSystems, defineSystem, evaluate, failing, readyByExisting } from "./index.js";
import { Node, Pod } from "./kinds.js";

it.each(catalog.kinds)("declares every field of $id that its rules select", (kind) => {
  const declared = catalog.selectionsOf(kind);
  expect(createPruner(declared).mask).toEqual(createPruner([...declared, ...kind.selections]).mask);
});

it("refuses a second judge of a kind, and a second system of a name", () => {
  const rival = defineSystem({ name: "rival", judges: [readyByExisting(Pod)] });
  expect(() => catalogOf([rival])).toThrow("Pod has two judges, in the systems rival and kubernetes");
  expect(() => catalogOf([...builtInSystems, defineSystem({ name: "kueue" })])).toThrow("Two systems are called kueue");
});

it("answers alike in whatever order the systems are listed", () => {
  const systems = builtInSystems.toReversed();
  for (const name of caseNames.filter((name) => name.startsWith("cross/"))) {
    const byName = (options = {}) =>
      new Map(evaluate(objectsOf(name), now, options).map((answer) => [label(answer.ref), answer]));
    expect(byName({ systems })).toEqual(byName());
  }
});

it("takes a scheduler's words from the systems", () => {
  const waiting = pod("a", unschedulable("all seats are taken"));
  const systems = [defineSystem({ name: "usher", schedulerDialects: [{ shortage: /seats are taken/ }] })];
  expect(judged(waiting).blocker?.waitsForCapacity).toBe(false);
  expect(evaluate([waiting], now, { kind: "pod", systems })[0]!.blocker?.waitsForCapacity).toBe(true);
});

it("blames a node's fault only where its signal ties it to the pod", () => {
  const overheated = Node.select({ metadata: { labels: { overheated: String } } });
  const thermal = defineSystem({
    name: "thermal",
    reads: overheated,
    nodeSignals: [
      {
        find: ({ metadata }, view) =>
          view.get(overheated, metadata.name)?.metadata.labels.overheated ? failing("Overheated", "is hot") : undefined,
        explains: ({ metadata }) => metadata.name === "tied",
      },
    ],
  });
  const objects = [
    merge(node("gpu-1"), { metadata: { labels: { overheated: "yes" } } }),
    ...[pod("healthy"), pod("tied", crashing), pod("untied", crashing)],
  ];
  const [healthy, tied, untied] = evaluate(objects, now, { kind: "pod", systems: [thermal] });

  expect(healthy!.ready).toBe(true);
  expect(blamed(tied!)).toEqual(["Node/gpu-1"]);
  expect([blamed(untied!), untied!.warnings]).toEqual([["Pod/untied"], ["Node/gpu-1: is hot"]]);
  expect(evaluate(objects, now, { kind: "node", systems: [thermal] })[0]!.reason).toBe("Overheated");
});
