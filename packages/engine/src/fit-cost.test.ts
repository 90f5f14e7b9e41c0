// Counts evaluations and look-ups, so that it means the same on any machine.
import { keyOf, kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { catalog, Node, Pod } from "@muster/readiness/rules";
import { expect, it, onTestFinished, vi } from "vitest";
import { crashing, merge, now, object, under } from "../../readiness/test/build.js";
import { holder, nodeWith, pending } from "../../readiness/test/capacity.js";
import { declaredBy } from "./cache/kept.js";
import { Computation } from "./graph/computation.js";
import { Store } from "./store.js";

const times = <T>(count: number, make: (at: number) => T) => Array.from({ length: count }, (_, at) => make(at));
const setOf = (at: number) => object("apps/v1", "ReplicaSet", `set-${at}`);

/** Full nodes, and pods of two shapes in sets of ten. */
function start(nodes: number, pods: number) {
  const waiting = times(pods, (at) =>
    pending(4 + 4 * (at % 2), under(setOf(at % (pods / 10))), { metadata: { name: `p${at}`, uid: `p${at}` } }),
  );
  const objects = [
    ...times(nodes, (at) => [nodeWith(`n${at}`, 8), holder(`h${at}`, `n${at}`, 8)]).flat(),
    nodeWith("cpu", 0),
    ...waiting,
  ];
  const store = new Store({ frozenAt: now, declared: declaredBy(catalog) });
  for (const kind of catalog.kinds) {
    const table = store.addTable(kind);
    table.apply({ type: "listed", objects: objects.filter((one) => kindId(one) === kind.id).map(table.prune) });
  }
  const observations = waiting.map(({ metadata }) =>
    store.observe(
      (recorder) => recorder.result(catalog.ruleFor(Pod), keyOf(metadata)),
      () => undefined,
    ),
  );
  const lookups = vi.spyOn(Computation.prototype, "read");
  onTestFinished(() => lookups.mockRestore());

  function after(...changed: KubeObject[]) {
    const before = store.evaluations;
    lookups.mockClear();
    for (const one of changed) {
      const table = store.table(one.kind === "Node" ? Node : Pod);
      table.apply({ type: "applied", object: table.prune(one) });
    }
    const reasons = [...new Set(observations.map((observation) => observation.read()?.reason))];
    return { reasons, evaluations: store.evaluations - before, lookups: lookups.mock.calls.length };
  }
  return { after, store, close: () => observations.forEach((observation) => observation.close()) };
}

it("costs no more for many nodes and many pods than for each alone", () => {
  const [nodes, pods, both] = [start(200, 10).after(), start(1, 800).after(), start(200, 800).after()];
  expect([nodes.reasons, pods.reasons, both.reasons]).toEqual(times(3, () => ["HeldByOthers"]));
  expect(both.evaluations).toBeLessThanOrEqual(nodes.evaluations + pods.evaluations);
  expect(both.lookups).toBeLessThanOrEqual(nodes.lookups + pods.lookups);
});

it("is not redone for pods that change no usable node's room, and leaves nothing behind", () => {
  const { after, store, close } = start(20, 100);
  after();
  expect(after(merge(holder("h3", "n3", 8), crashing)).evaluations).toBe(0);
  expect(after(holder("web", "cpu", 0)).evaluations).toBe(0);
  // The new pod's share, its node's room, the list of rooms and each of the two shapes; but no waiting pod.
  expect(after(holder("sidekick", "n3", 0)).evaluations).toBe(5);
  expect(after(merge(holder("h3", "n3", 8), { status: { phase: "Succeeded" } })).reasons).toEqual(["Unschedulable"]);

  close();
  // An index stays filled for as long as there are objects.
  for (const kind of [Node, Pod]) store.table(kind).apply({ type: "listed", objects: [] });
  expect(store.held).toBe(0);
});
