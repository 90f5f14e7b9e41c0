import { describe, expect, it } from "vitest";
import { ago, crashing, merge, now, object } from "../../../test/build.js";
import {
  atZero,
  coreService,
  edgeSays,
  edited,
  gateway,
  gist,
  httpRoute,
  no,
  says,
  workload,
} from "../../../test/kserve.js";
import type { Edits } from "../../../test/kserve.js";
import { evaluate } from "../../index.js";

const picker = workload("picker");
const toPool = { group: "inference.networking.k8s.io", kind: "InferencePool", name: "models" };
const spec = { selector: { matchLabels: { app: "vllm" } }, endpointPickerRef: { name: "picker" } };
const scene = {
  gateway: gateway(),
  route: httpRoute([toPool]),
  pool: object(`${toPool.group}/v1`, "InferencePool", "models", { spec }, edgeSays()),
  ...workload("vllm"),
  service: coreService("picker"),
  pickerPod: picker.pod,
};
const backends = (...backendRefs: object[]) => ({ spec: { rules: [{ backendRefs }] } });
const unassigned = (seconds: number) =>
  says({ Accepted: "True", Programmed: { ...no("AddressNotAssigned"), lastTransitionTime: ago(seconds) } });
const formerParent = { parentRef: { name: "old" }, conditions: [{ type: "Accepted", ...no("NoMatchingParent") }] };
const failOpen = { spec: { endpointPickerRef: { failureMode: "FailOpen" } } };

it.each<[string, Edits, string]>([
  ["all is well", {}, "ready Accepted"],
  ["its Gateway is gone", { gateway: null }, "failing GatewayNotReady <- Gateway/edge"],
  [
    "its Gateway is refused",
    { gateway: says({ Accepted: no("InvalidParameters") }) },
    "failing GatewayNotReady <- Gateway/edge",
  ],
  ["its Gateway waits for an address", { gateway: unassigned(60) }, "progressing GatewayNotReady <- Gateway/edge"],
  ["its Gateway got no address", { gateway: unassigned(301) }, "failing GatewayNotReady <- Gateway/edge"],
  ["it has no status", { route: { status: null } }, "progressing Pending <- HTTPRoute/chat"],
  ["it has no parent", { route: { spec: { parentRefs: null } } }, "failing NoParents <- HTTPRoute/chat"],
  [
    "a refusal is of an earlier spec",
    {
      route: merge(edgeSays({ Accepted: { ...no("NotAllowedByListeners"), observedGeneration: 1 } }), {
        metadata: { generation: 2 },
      }),
    },
    "progressing SpecNotProcessed <- HTTPRoute/chat",
  ],
  [
    "a former parent refused it",
    { route: { status: { parents: [formerParent, ...edgeSays().status.parents] } } },
    "ready Accepted",
  ],
  [
    "a reference is not permitted",
    { route: edgeSays({ ResolvedRefs: no("RefNotPermitted") }) },
    "failing RefNotPermitted <- HTTPRoute/chat",
  ],
  [
    "its backend is gone",
    { route: edgeSays({ ResolvedRefs: no("BackendNotFound") }), pool: null },
    "failing BackendNotFound <- InferencePool/models",
  ],
  ["a backend without weight is gone", { route: backends(toPool, { name: "next", weight: 0 }) }, "ready Accepted"],
  ["the model crashes", { pod: crashing }, "failing BackendsNotReady <- Pod/vllm-1-a"],
  ["the picker crashes", { pickerPod: crashing }, "failing BackendsNotReady <- Pod/picker-1-a"],
  ["the picker crashes, and may", { pickerPod: crashing, pool: failOpen }, "ready Accepted"],
  ["the picker's Service is gone", { service: null }, "failing BackendsNotReady <- Service/picker"],
  ["no Gateway has taken the pool", { pool: { status: null } }, "progressing BackendsNotReady <- InferencePool/models"],
  [
    "the pool selects nothing",
    { pool: { spec: { selector: { matchLabels: { role: "decode" } } } } },
    "failing BackendsNotReady <- InferencePool/models",
  ],
  ["the model has no pod yet", { pod: null, set: null }, "progressing BackendsNotReady <- Deployment/vllm"],
  [
    "the model is idle",
    { pod: null, set: null, deployment: atZero },
    "suspended BackendsNotReady <- InferencePool/models",
  ],
  ["a Service's endpoints are managed by hand", { service: { spec: { selector: null } } }, "ready Accepted"],
])("a route, when %s", (_what, edits, expected) => {
  expect(gist(edited(scene, edits), "httproute")).toBe(expected);
});

it("passes over the kinds that a dump leaves out", () => {
  expect(gist([scene.route], "httproute", { complete: false })).toBe("ready Accepted");
});

it("blames the route, and names the right group, when its pool is in the other", () => {
  const route = merge(
    edgeSays({ ResolvedRefs: no("BackendNotFound") }),
    backends({ ...toPool, group: "inference.networking.x-k8s.io" }),
  );
  expect(evaluate(edited(scene, { route }), now, { kind: "httproute", complete: true })[0]!.rootCauses).toMatchObject([
    { ref: { kind: "HTTPRoute" }, hint: expect.stringContaining("to inference.networking.k8s.io") },
  ]);
});

it("warns of a picker that is down and may be", () => {
  const [route] = evaluate(edited(scene, { pickerPod: crashing, pool: failOpen }), now, { kind: "httproute" });
  expect(route!.warnings).toEqual([expect.stringContaining("Service/picker")]);
});

it("lists a route that leads to a pool, and no other route or Service", () => {
  const plain = httpRoute([{ name: "picker" }], { metadata: { name: "shop", uid: "shop" } });
  const rows = evaluate([...Object.values(scene), plain], now).map(({ ref }) => `${ref.kind}/${ref.name}`);
  expect(rows.sort()).toEqual(["Deployment/vllm", "HTTPRoute/chat"]);
});

describe("a Service", () => {
  it("is ready with one ready pod, whatever labels select it", () => {
    const labels = { metadata: { labels: { tier: "gpu" } } };
    const service = coreService("any", { spec: { selector: { app: null, tier: "gpu" } } });
    expect(gist([service, merge(picker.pod, labels, crashing), merge(scene.pod, labels)], "svc")).toBe(
      "ready PodsReady",
    );
  });

  it("takes no pod of another namespace, and quotes its selector", () => {
    const elsewhere = merge(picker.pod, { metadata: { namespace: "other" } });
    expect(evaluate([scene.service, elsewhere], now, { kind: "svc" })).toMatchObject([
      { state: "failing", message: "no pod or workload has the labels app=picker" },
    ]);
  });

  it("is the core one, unless a group is given", () => {
    const objects = [object("serving.knative.dev/v1", "Service", "a"), scene.service];
    const named = (kind: string) => evaluate(objects, now, { kind }).map(({ ref }) => ref.name);
    expect(["Service", "service.serving.knative.dev", "ksvc"].map(named)).toEqual([["picker"], ["a"], ["a"]]);
  });
});

it("leaves the name of its kind to another group's, where only that is present", () => {
  const istio = object("networking.istio.io/v1", "Gateway", "mesh", says({ Ready: "True" }));
  expect(evaluate([istio], now, { kind: "gateway" })).toMatchObject([{ ready: true, ref: { name: "mesh" } }]);
});
