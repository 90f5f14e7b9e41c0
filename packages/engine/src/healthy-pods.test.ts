import { controlledBy, identityOf, keyOf, rule } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { catalog, Node, Pod, ReplicaSet } from "@muster/readiness/rules";
import fc from "fast-check";
import { expect, it } from "vitest";
import { ago, conditions, merge, node, now, object, pod, under, unready } from "../../readiness/test/build.js";
import { declaredBy } from "./cache/kept.js";
import { Store } from "./store.js";

const owner = object("apps/v1", "ReplicaSet", "chat");
const member = (at: number, nodes: number, ...patches: object[]) =>
  pod(`chat-${at}`, under(owner), { spec: { nodeName: `gpu-${at % nodes}` } }, ...patches);
const lost = { status: { conditions: conditions({ Ready: "Unknown" }) } };
const crashing = unready({ state: { waiting: { reason: "CrashLoopBackOff" } } });

const verdicts = catalog.ruleFor(Pod);
const groups = ["serving", "stranded", "unready", "terminating"];
const counts = rule(ReplicaSet.select({}), (_, view) => groups.map((group) => view.owned(verdicts).count(group)));

function setUp(pods: number, nodes: number) {
  const store = new Store({ declared: declaredBy(catalog), frozenAt: now });
  for (const kind of catalog.kinds) store.addTable(kind).apply({ type: "listed", objects: [] });
  function tell(type: "applied" | "deleted", changed: KubeObject) {
    const table = store.table([Pod, Node, ReplicaSet].find(({ kind }) => kind === changed.kind)!);
    table.apply({ type, object: table.prune(changed) });
  }
  tell("applied", owner);
  for (let at = 0; at < nodes; at++) tell("applied", node(`gpu-${at}`));
  for (let at = 0; at < pods; at++) tell("applied", member(at, nodes));
  const observation = store.observe(
    (recorder) => recorder.result(counts, keyOf(owner.metadata)),
    () => undefined,
  );
  return { store, tell, read: () => observation.read(), judged: () => store.resultsOf(verdicts).cells.size };
}

it("judges no healthy pod on a sound node, and each of the others", () => {
  const { tell, read, judged } = setUp(100, 10);
  expect([read(), judged()]).toEqual([[100, 0, 0, 0], 0]);
  tell("applied", member(0, 10, crashing));
  expect([read(), judged()]).toEqual([[99, 0, 1, 0], 1]);
  tell("applied", node("gpu-3", lost));
  expect([read(), judged()]).toEqual([[89, 10, 1, 0], 11]);
  tell("applied", node("gpu-3"));
  tell("applied", member(0, 10));
  expect([read(), judged()]).toEqual([[100, 0, 0, 0], 0]);
});

it("gives the verdicts of healthy pods to whoever asks for them, and keeps those up to date", () => {
  const { store, tell, read } = setUp(3, 3);
  read();
  const asked = store.observe(
    (recorder) => recorder.tally(verdicts, controlledBy(identityOf(owner))).results(),
    () => undefined,
  );
  expect(asked.read().map(({ ref, reason }) => `${ref.name} ${reason}`)).toEqual([
    "chat-0 PodReady",
    "chat-1 PodReady",
    "chat-2 PodReady",
  ]);
  const again = conditions({ Ready: { status: "True", lastTransitionTime: ago(5) } });
  tell("applied", member(1, 3, { status: { conditions: again } }));
  expect(asked.read()[1]?.since).toBe(ago(5));
});

it("holds no more after a pod has been on a thousand nodes", () => {
  const { store, tell, read } = setUp(20, 4);
  read();
  const { held } = store;
  for (let at = 0; at < 1000; at++) {
    tell("applied", member(0, 4, { spec: { nodeName: `spot-${at}` } }));
    expect(read()).toEqual([20, 0, 0, 0]);
  }
  expect(store.held).toBeLessThan(held + 20);
});

it("counts as judging each pod would, whatever happens to pods and nodes", () => {
  const leaving = { metadata: { deletionTimestamp: ago(1) } };
  const podStep = fc.record({ pod: fc.nat(7), on: fc.nat(2), as: fc.constantFrom({}, crashing, leaving, undefined) });
  const nodeStep = fc.record({ node: fc.nat(2), as: fc.constantFrom({}, lost, undefined) });
  const bursts = fc.array(fc.array(fc.oneof(podStep, nodeStep), { maxLength: 4 }), { maxLength: 20 });
  const property = fc.property(bursts, (history) => {
    const { store, tell, read } = setUp(6, 3);
    for (const burst of history) {
      for (const step of burst) {
        const plain =
          "pod" in step ? member(step.pod, 3, { spec: { nodeName: `gpu-${step.on}` } }) : node(`gpu-${step.node}`);
        tell(step.as ? "applied" : "deleted", merge(plain, step.as ?? {}));
      }
      const each = [...store.table(Pod).objects.keys()].map((key) =>
        store.lookOnce((recorder) => recorder.result(verdicts, key)?.group),
      );
      expect(read()).toEqual(groups.map((group) => each.filter((one) => one === group).length));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it("keeps no times of a healthy pod's containers, and all of an unready one's", () => {
  const { store, tell } = setUp(1, 1);
  const kept = () => JSON.stringify([...store.table(Pod).objects.values()]);
  expect(kept()).not.toMatch(/startedAt|PodScheduled/);
  tell("applied", member(0, 1, { status: { conditions: conditions({ Ready: "False", PodScheduled: "True" }) } }));
  expect(kept()).toMatch(/startedAt/);
  expect(kept()).toMatch(/PodScheduled/);
});
