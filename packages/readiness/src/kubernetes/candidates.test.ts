import { expect, it } from "vitest";
import { node, pod } from "../../test/build.js";
import { isCandidate, nodeTraits, pinnedNode, podPlacement } from "./candidates.js";

const requiring = (...nodeSelectorTerms: object[]) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});
const is = (key: string, operator: string, ...values: string[]) => ({ key, operator, values });
const labelled = (...matchExpressions: object[]) => requiring({ matchExpressions });
const naming = (...names: string[]) => ({ matchFields: [is("metadata.name", "In", ...names)] });
const tainted = (effect: string, key = "team") => ({ taints: [{ key, value: "a", effect }] });
const tolerating = (toleration: object) => ({ tolerations: [toleration] });
const placement = (spec: object) => podPlacement.project(pod("p", { spec, status: { phase: "Pending" } })).spec;

it.each<[string, object, object, boolean]>([
  ["no constraint", {}, {}, true],
  ["a matching selector", { nodeSelector: { zone: "a" } }, {}, true],
  ["another selector", { nodeSelector: { zone: "b" } }, {}, false],
  ["In", labelled(is("zone", "In", "a", "b")), {}, true],
  ["NotIn", labelled(is("zone", "NotIn", "a")), {}, false],
  ["NotIn without the label", labelled(is("rack", "NotIn", "a")), {}, true],
  ["Exists", labelled(is("zone", "Exists")), {}, true],
  ["Exists, for a key that every JavaScript object has", labelled(is("constructor", "Exists")), {}, false],
  ["DoesNotExist", labelled(is("zone", "DoesNotExist")), {}, false],
  ["Gt, by number", labelled(is("gpus", "Gt", "10")), {}, false],
  ["Lt, by number", labelled(is("gpus", "Lt", "10")), {}, true],
  ["one of two expressions", labelled(is("zone", "Exists"), is("rack", "Exists")), {}, false],
  ["one of two terms", requiring(naming("gpu-2"), naming("gpu-1")), {}, true],
  ["another node's name", requiring(naming("gpu-2")), {}, false],
  ["an empty term", requiring({}), {}, false],
  ["a cordon", {}, { unschedulable: true }, false],
  ["a tolerated cordon", tolerating({ operator: "Exists" }), { unschedulable: true }, true],
  ["a taint", {}, tainted("NoExecute"), false],
  ["a mere preference", {}, tainted("PreferNoSchedule"), true],
  ["a not-ready taint", {}, tainted("NoSchedule", "node.kubernetes.io/unreachable"), true],
  ["a tolerated value", tolerating({ key: "team", value: "a" }), tainted("NoSchedule"), true],
  ["another value", tolerating({ key: "team", value: "b" }), tainted("NoSchedule"), false],
  ["another key", tolerating({ key: "gpu", operator: "Exists" }), tainted("NoSchedule"), false],
  ["another effect", tolerating({ operator: "Exists", effect: "NoExecute" }), tainted("NoSchedule"), false],
])("decides on a node with %s", (_, podSpec, spec, want) => {
  const traits = nodeTraits.project(node("gpu-1", { metadata: { labels: { zone: "a", gpus: "8" } }, spec }));
  expect(isCandidate(placement(podSpec), traits)).toBe(want);
});

it("pins a pod to a node only if its affinity allows no other", () => {
  expect(pinnedNode(placement(requiring(naming("gpu-1"), naming("gpu-1"))))).toBe("gpu-1");
  expect(pinnedNode(placement(requiring(naming("gpu-1", "gpu-2"))))).toBeUndefined();
  expect(
    pinnedNode(placement(requiring(naming("gpu-1"), { matchExpressions: [is("zone", "Exists")] }))),
  ).toBeUndefined();
});
