import { kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import fc from "fast-check";
import { expect, it } from "vitest";
import { blamed, conditions, crashing, label, loading, merge, node, now, object, under } from "../test/build.js";
import { caseNames, objectsOf } from "../test/cases.js";
import { knativeScene } from "../test/kserve.js";
import { catalog } from "./catalog.js";
import { builtInSystems, defineSystem, evaluate, judge, ready } from "./index.js";
import type { StatusTree } from "./index.js";

interface Loose extends KubeObject {
  metadata: KubeObject["metadata"] & { ownerReferences?: { uid: string; controller?: boolean }[] };
  spec?: { replicas?: number; minAvailable?: number };
}

const refLabel = ({ kind, metadata: { name } }: KubeObject) => label({ kind, name });
const Careless = catalog.kindFor({
  group: "example.com",
  kind: "Careless",
  plural: "carelesses",
  versions: ["v1"],
  namespaced: true,
});
const careless = judge(catalog.ruleFor(Careless).selection, () => ready("Trusting", "says so"), { topLevel: true });
const systems = [...builtInSystems, defineSystem({ name: "careless", judges: [careless] })];

function verdictOn(target: KubeObject, objects: KubeObject[], complete = false) {
  return evaluate(objects, now, { kind: kindId(target), systems, complete }).find(
    ({ ref }) => ref.name === target.metadata.name && ref.namespace === (target.metadata.namespace ?? ""),
  )!;
}

/** Puts each object that nothing owns under one that is judged by its conditions, or by a rule that ignores pods. */
function adopted(objects: Loose[], kind: string): Loose[] {
  return objects.flatMap((child) => {
    const { name, namespace, ownerReferences } = child.metadata;
    if (ownerReferences || !namespace || ![...catalog.topLevel.keys()].some((top) => top.id === kindId(child)))
      return child;
    const status = { conditions: conditions({ Ready: "True" }) };
    const owner = object("example.com/v1", kind, `${child.kind.toLowerCase()}-${name}`, {
      metadata: { namespace, uid: `over-${child.metadata.uid}` },
      status,
    });
    return [owner, merge(child, under(owner))];
  });
}

/** Each ready pod with each ready owner above it that cannot do without it. */
function needs(objects: Loose[]) {
  const byUid = new Map(objects.map((one) => [one.metadata.uid, one]));
  const controllerOf = ({ metadata }: Loose) =>
    byUid.get(metadata.ownerReferences?.find((ref) => ref.controller)?.uid ?? "-");
  const isReady = new Map<Loose, boolean>();
  for (const kind of new Set(objects.map(kindId))) {
    for (const { ref, ready, reason } of evaluate(objects, now, { kind, systems })) {
      const judged = objects.find(
        (one) =>
          kindId(one) === kind && one.metadata.name === ref.name && (one.metadata.namespace ?? "") === ref.namespace,
      );
      isReady.set(judged!, ready && reason !== "Succeeded");
    }
  }
  return objects
    .filter((pod) => pod.kind === "Pod" && isReady.get(pod))
    .flatMap((pod) => {
      const found = [];
      let hasSlack = false;
      // Owners are ready from the bottom up, so whatever is above the first that is not needs no look.
      for (let owner = controllerOf(pod); owner && isReady.get(owner); owner = controllerOf(owner)) {
        const { replicas = 1, minAvailable } = owner.spec ?? {};
        // Grove is content with a minimum, and Dynamo is not. A leader pod owns its workers, and runs without them.
        if (minAvailable !== undefined && minAvailable < replicas) hasSlack = true;
        if (owner.kind === "DynamoGraphDeployment") hasSlack = false;
        const leads = found.at(-1)?.owner.kind === "StatefulSet" && owner.kind === "Pod";
        if (leads) owner = controllerOf(controllerOf(owner)!);
        if (!owner || !isReady.get(owner)) break;
        if (!hasSlack) found.push({ objects, pod, owner });
      }
      return found;
    });
}

/** No case has a ready ClusterPolicy, but this one is once its edit is undone. */
const healthyPolicy = objectsOf("recorded/wait-passes-unapplied-clusterpolicy-spec").map((one) =>
  one.kind === "ClusterPolicy" ? merge(one, { spec: { devicePlugin: { version: "v0.20.0" } } }) : one,
);
const scenes = [
  ...caseNames.map((name) => [name, objectsOf(name)] as const),
  ["healthy", healthyPolicy] as const,
  ["knative", Object.values(knativeScene())] as const,
];

const all = scenes.flatMap(([name, scene], at) => {
  const objects = scene as Loose[];
  return needs(adopted(objects, at % 2 ? "Careless" : "Unheard")).map((need) => ({ name, ...need }));
});
const ownerKinds = [...new Set(all.map(({ owner }) => owner.kind))].sort();

const inTree = ({ ref, children }: Pick<StatusTree, "ref" | "children">): string[] => [
  label(ref),
  ...children.flatMap(inTree),
];

it("is tried on every kind that runs pods", () => {
  const withPods = ["DaemonSet", "ReplicaSet", "PodClique", "PodCliqueScalingGroup", "DynamoComponentDeployment"];
  // These are ready only once their pods have finished, or own none.
  const exempt = ["Job", "NIMCache", "HTTPRoute"];
  const topLevel = [...catalog.topLevel.keys()].map(({ kind }) => kind).filter((kind) => !exempt.includes(kind));
  expect(ownerKinds).toEqual(expect.arrayContaining([...withPods, ...topLevel, "Careless", "Unheard"]));
});

it.each(ownerKinds)("a %s is not ready, and blames the pod, when any pod that it needs breaks", (kind) => {
  const need = fc
    .constantFrom(...all.filter(({ owner }) => owner.kind === kind))
    .map((one) => ({ ...one, toString: () => `${one.name}: ${refLabel(one.pod)} under ${refLabel(one.owner)}` }));
  const fault = fc.constantFrom("crashes", "hangs", "loses its node", "fails");
  fc.assert(
    fc.property(need, fault, ({ objects, pod, owner }, fault) => {
      const lost = node("lost", { status: { conditions: conditions({ Ready: "Unknown" }) } });
      const patch = {
        crashes: crashing,
        hangs: loading,
        "loses its node": { spec: { nodeName: "lost" } },
        fails: merge(crashing, { status: { phase: "Failed", reason: "Evicted" } }),
      }[fault];
      const verdict = verdictOn(owner, [...objects.map((one) => (one === pod ? merge(pod, patch) : one)), lost]);

      expect(verdict.state).toBeOneOf(["failing", "progressing"]);
      expect(inTree(verdict)).toContain(refLabel(pod));
      expect(blamed(verdict)).toContain(fault === "loses its node" ? "Node/lost" : refLabel(pod));
    }),
    { seed: 13, numRuns: 40 },
  );
});

it.each(ownerKinds)("a %s is not ready without a pod that it needs, where all pods are seen", (kind) => {
  const whole = all.filter(({ owner, objects }) => owner.kind === kind && verdictOn(owner, objects, true).ready);
  for (const { objects, pod, owner } of whole.slice(0, 10)) {
    const without = objects.filter((one) => one !== pod);
    expect(verdictOn(owner, without, true).ready, refLabel(pod)).toBe(false);
  }
});
