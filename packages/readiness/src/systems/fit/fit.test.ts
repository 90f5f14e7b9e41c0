import type { KubeObject } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { ago, blamed, conditions, judged, merge, now, object, under, unschedulable } from "../../../test/build.js";
import { asking, causeOf, clusterScoped, gpu, holder, justCreated, nodeWith, pending } from "../../../test/capacity.js";
import { builtInSystems, cordonTaint, defineSystem, evaluate, failing, refOf, verdictOn } from "../../index.js";
import type { Repair } from "../../index.js";

const one = nodeWith("a", 8);
const tainted = { spec: { taints: [{ key: "team", value: "x", effect: "NoSchedule" }] } };
const labelled = (labels: object) => ({ metadata: { labels } });
const daemons = object("apps/v1", "DaemonSet", "logs");
const web = object("apps/v1", "ReplicaSet", "web");
const job = object("batch/v1", "Job", "train");
const never = "Pod/new failing NeverFits";
const words = "Pod/new progressing Unschedulable waits";

it.each<[string, KubeObject[], string, string]>([
  ["is larger than any node", [pending(16), one], never, `16 ${gpu} on one node; the largest has 8`],
  ["needs what no node has", [pending(1), nodeWith("a", 0)], never, "no node that it selects has any"],
  [
    "needs more memory than the GPU nodes have",
    [pending(1, asking(1, { memory: "300Gi" })), one, nodeWith("b", 0, { status: { allocatable: { memory: "1Ti" } } })],
    never,
    "300Gi memory on one node; the largest of those with enough of the rest has 256Gi",
  ],
  [
    "selects a value that no node has",
    [pending(1, { spec: { nodeSelector: { product: "H200" } } }), merge(one, labelled({ product: "H100" }))],
    never,
    "no node matches product=H200; they have H100",
  ],
  ["lacks a toleration", [pending(1), merge(one, tainted), nodeWith("cpu", 0)], never, "the taint team=x:NoSchedule"],
  [
    "leaves no room for a DaemonSet",
    [pending(1, asking(1, { cpu: "64" })), one, holder("logs-a", "a", 0, asking(0, { cpu: "1" }), under(daemons))],
    never,
    "the largest has 63 beside its DaemonSets' pods",
  ],
  [
    "waits for a terminating pod",
    [pending(8), one, holder("old", "a", 8, { metadata: { deletionTimestamp: ago(5) } })],
    "Pod/new progressing WaitingForRelease waits",
    "fits on a once terminating pods are gone: old",
  ],
  [
    "has been nominated",
    [pending(8, { status: { nominatedNodeName: "a" } })],
    "Pod/new progressing WaitingForRelease waits",
    "making room on a",
  ],
  [
    "finds the free GPUs scattered",
    [pending(8), one, nodeWith("b", 8), holder("x", "a", 3), holder("y", "b", 4)],
    "Pod/new progressing Fragmented waits",
    "9 are free, but at most 5 on one node; the rest are held by Pod/y (4), Pod/x (3)",
  ],
  [
    "finds them held",
    [pending(4), one, holder("x", "a", 3, under(web)), holder("y", "a", 3, under(web)), holder("z", "a", 2)],
    "Pod/new progressing HeldByOthers waits",
    "held by ReplicaSet/web (6), Pod/z (2).",
  ],
  [
    "is crowded out by its siblings",
    [pending(4, under(web)), one, holder("x", "a", 6, under(web)), holder("z", "a", 2)],
    "Pod/new failing ClusterTooSmall",
    "already holds 6 of the 8 on the 1 node",
  ],
  [
    "waits for a sibling of its Job to finish",
    [pending(8, under(job)), one, holder("x", "a", 8, under(job))],
    "Pod/new progressing HeldByOthers waits",
    "Job/train (8)",
  ],
  [
    "could only use a lost node",
    [
      pending(8),
      merge(one, {
        spec: { taints: [{ key: "node.kubernetes.io/unreachable", effect: "NoSchedule" }] },
        status: { conditions: conditions({ Ready: "Unknown" }) },
      }),
    ],
    "Node/a failing NodeNotReady",
    "Ready=Unknown",
  ],
  ["fits, for all that Muster can tell", [pending(8), one], words, "Insufficient"],
  ["fits beside a finished pod", [pending(8), one, holder("x", "a", 8, { status: { phase: "Failed" } })], words, ""],
  ["is among objects without nodes", [pending(16)], words, "Insufficient"],
  [
    "is among only some of the nodes",
    [pending(16, unschedulable("0/2 nodes are available: 2 Insufficient cpu.")), one],
    words,
    "",
  ],
  ["asks for what an extender counts", [pending(1, asking(1, { "example.com/vram": "9" })), one], words, ""],
  [
    "asks for what DRA serves",
    [
      pending(1),
      nodeWith("a", 0),
      object("resource.k8s.io/v1", "DeviceClass", "any", clusterScoped, { spec: { extendedResourceName: gpu } }),
    ],
    words,
    "",
  ],
  [
    "was refused before any resource was counted",
    [pending(8, unschedulable("0/1 nodes are available: 1 node(s) didn't have free ports.")), one, holder("x", "a", 8)],
    "Pod/new failing Unschedulable",
    "free ports",
  ],
])("a pod that %s", (_, [target, ...others], cause, message) => {
  expect(causeOf(target!, ...others)).toEqual([cause, expect.stringContaining(message)]);
  if (!cause.startsWith("Node/")) expect(judged(target!, ...others).message).toContain("Unschedulable: ");
});

it("gives an autoscaler two minutes, if there is one", () => {
  const pool = object("karpenter.sh/v1", "NodePool", "gpu", clusterScoped);
  const shrinking = nodeWith("b", 0, { spec: { taints: [{ key: "ToBeDeletedByClusterAutoscaler" }] } });
  expect([
    causeOf(pending(16, justCreated), one, pool)[0],
    causeOf(pending(16, justCreated), one, shrinking)[0],
    causeOf(pending(16, justCreated), one)[0],
    causeOf(pending(16), one, pool)[0],
  ]).toEqual(["Pod/new progressing NeverFits waits", "Pod/new progressing NeverFits waits", never, never]);
});

it("marks the names of holders in other namespaces, up to the top-level object", () => {
  const secret = holder("merger-model", "a", 8, { metadata: { namespace: "legal" } });
  const set = merge(web, { spec: { replicas: 1 }, status: { observedGeneration: 1, replicas: 1 } });
  const { blocker, rootCauses } = judged(set, pending(8, under(set)), one, secret);
  const mentions = ["merger-model", "legal"].map((text) => ({ text, namespace: "legal" }));
  expect(blocker?.message).toContain("Pod/merger-model in namespace legal (8)");
  expect(blocker?.mentions).toEqual(expect.arrayContaining(mentions));
  expect(rootCauses[0]?.mentions).toEqual(expect.arrayContaining(mentions));
});

describe("a rollout whose old pods hold the GPUs", () => {
  function rollout(replicas: number, spec: object, [newer, older] = ["2", "1"]) {
    const status = { observedGeneration: 1, replicas: replicas + 1, updatedReplicas: 1, availableReplicas: replicas };
    const deployment = object("apps/v1", "Deployment", "chat", { spec: { replicas, ...spec }, status });
    const hash = (name: string) => labelled({ "pod-template-hash": name });
    const set = (name: string, revision: string, available: number) =>
      object("apps/v1", "ReplicaSet", name, under(deployment), hash(name), {
        metadata: { annotations: { "deployment.kubernetes.io/revision": revision } },
        status: { observedGeneration: 1, replicas: 1, availableReplicas: available },
      });
    const [next, last] = [set("next", newer, 0), set("last", older, 1)];
    const pods = [pending(8, under(next), hash("next")), holder("old", "a", 8, under(last), hash("last"))];
    return causeOf(deployment, next, last, one, ...pods);
  }
  const rolling = (rollingUpdate: object) => ({ strategy: { rollingUpdate } });
  const [stuck, moving] = ["failing HeldByOldRevision", "progressing HeldByOldRevision waits"];

  it.each([
    [
      3,
      {},
      stuck,
      "(old), and it removes no more until a new one is ready: maxUnavailable is 25% of 3, which rounds down to 0",
    ],
    [4, {}, moving, "rounds down to 1"],
    [1, rolling({ maxUnavailable: 1 }), moving, "maxUnavailable is 1"],
    [1, rolling({ maxSurge: "0%" }), moving, ""],
    [4, { paused: true }, stuck, "paused"],
  ])("with %i replicas and %j", (replicas, spec, cause, message) => {
    expect(rollout(replicas, spec)).toEqual([`Deployment/chat ${cause}`, expect.stringContaining(message)]);
  });

  it("does not take newer pods for old ones", () => {
    expect(rollout(1, {}, ["1", "2"])[0]).toBe(words);
  });

  it.each([
    [0, stuck],
    [1, moving],
  ])("of a LeaderWorkerSet with maxUnavailable %i", (maxUnavailable, cause) => {
    const set = object("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "chat", {
      spec: { rolloutStrategy: { rollingUpdateConfiguration: { maxUnavailable } } },
      status: { readyReplicas: 1 },
    });
    const hash = (name: string) => labelled({ "leaderworkerset.sigs.k8s.io/template-revision-hash": name });
    const leaders = object("apps/v1", "StatefulSet", "chat", under(set), hash("next"));
    const old = holder("chat-0", "a", 8, under(leaders), hash("last"));
    expect(causeOf(pending(8, under(leaders), hash("next")), set, leaders, one, old)[0]).toBe(
      `LeaderWorkerSet/chat ${cause}`,
    );
  });
});

describe("a faulty node", () => {
  const cordoned = { spec: { unschedulable: true } };
  function judgedWith(repairs: Record<string, Omit<Repair, "cause">[]>, ...objects: KubeObject[]) {
    const health = defineSystem({
      name: "health",
      nodeRepairs: [
        (node) =>
          (repairs[node.metadata.name] ?? []).map((repair, at) => ({
            ...repair,
            cause: verdictOn(refOf(node), failing(`Fault${at}`, `fault of ${node.metadata.name}`)),
          })),
      ],
    });
    const systems = [...builtInSystems.filter(({ name }) => name === "fit"), health];
    const answer = evaluate(objects, now, { kind: "Pod", systems }).find(({ ref }) => ref.name === "new")!;
    return [answer.state, ...blamed(answer), answer.blocker?.reason, answer.blocker?.waitsForCapacity].join(" ");
  }
  const restore = { returns: false, restores: { [gpu]: 8 } };
  const uncordon = { returns: true, lifts: [cordonTaint] };
  const full = [nodeWith("full", 8), holder("x", "full", 8)];

  it("is blamed if the pod would fit there, even if others are full", () => {
    expect(judgedWith({ a: [restore] }, pending(8), nodeWith("a", 7), ...full)).toBe("failing Node/a Fault0 false");
  });

  it("is not if its own pods would still be in the way, unless it is the only hope", () => {
    const objects = [pending(8), nodeWith("a", 7), holder("y", "a", 2)];
    expect(judgedWith({ a: [restore] }, ...objects, ...full)).toBe("progressing Pod/new HeldByOthers true");
    expect(judgedWith({ a: [restore] }, ...objects)).toBe("failing Node/a Fault0 false");
  });

  it("is not if a taint would stay", () => {
    expect(judgedWith({ a: [restore] }, pending(8), nodeWith("a", 7, tainted), ...full)).toContain(
      "Pod/new HeldByOthers",
    );
  });

  it("is blamed only for what the pod needs, and is a wait if that passes", () => {
    const repairs = { a: [restore, uncordon] };
    expect(judgedWith(repairs, pending(4), nodeWith("a", 7, cordoned))).toBe("progressing Node/a Fault1 true");
    expect(judgedWith(repairs, pending(8), nodeWith("a", 7, cordoned))).toBe("failing Node/a Fault0 false");
  });

  it("may lack any resource of a family", () => {
    const needy = pending(1, asking(1, { "rdma/ib": "1" }), unschedulable("1 Insufficient rdma/ib."));
    const lacks = (family: string) =>
      judgedWith({ a: [{ returns: false, restores: { [family]: Infinity } }] }, needy, one);
    expect([lacks("rdma/*"), lacks("other/*")]).toEqual([
      "failing Node/a Fault0 false",
      "failing Pod/new NeverFits false",
    ]);
  });

  it("gives way to one that returns", () => {
    const nodes = [nodeWith("a", 7), nodeWith("b", 8, cordoned)];
    expect(judgedWith({ a: [restore], b: [uncordon] }, pending(8), ...nodes)).toBe("progressing Node/b Fault0 true");
  });
});
