// Preflight and the count of GPUs, from dumps. e2e/preflight.slow.test.ts has the real scheduler.
import type { Manifest } from "@muster/api/fleet";
import { readOnly } from "@muster/controllers/settings";
import { describe, expect, it, onTestFinished } from "vitest";
import { merge, node, now, object, pod, under, unschedulable } from "../../readiness/test/build.js";
import { openFleet } from "./local.js";

async function fleetOf(objects: readonly object[]) {
  const bytes = Buffer.from(JSON.stringify(objects));
  const dump = { name: "local", now, inputs: [{ type: "bytes", path: "dump", bytes }] } as const;
  const fleet = await openFleet([{ type: "dump", dump, policy: readOnly }]);
  onTestFinished(() => fleet.close());
  return fleet;
}

/** Each answer on a line. A pod elsewhere shows that the dump holds pods. */
async function forecast(cluster: readonly object[], ...manifests: Manifest[]) {
  const fleet = await fleetOf([pod("bystander", { spec: { nodeName: "elsewhere" } }), ...cluster]);
  return (await fleet.preflight({ manifests })).items
    .map(({ fits, reasons }) => `${fits}: ${reasons.join(" | ")}`)
    .join("\n");
}

const gpu = "nvidia.com/gpu";
const product = "nvidia.com/gpu.product";
function gpuNode(name: string, ...patches: object[]) {
  const capacity = { cpu: "64", memory: "512Gi", pods: "110", [gpu]: "8" };
  return node(
    name,
    { metadata: { labels: { [product]: "H100" } }, status: { capacity, allocatable: capacity } },
    ...patches,
  );
}
const nodes = (count: number, ...patches: object[]) =>
  Array.from({ length: count }, (_, at) => gpuNode(`gpu-${at + 1}`, ...patches));
const labelled = (labels: object) => ({ metadata: { labels } });
const asking = (gpus: number, spec = {}, image = "vllm:2") => ({
  spec: { containers: [{ name: "main", image, resources: { limits: { [gpu]: gpus, cpu: 1 } } }], ...spec },
});
const holder = (name: string, nodeName: string, gpus: number, ...patches: object[]) =>
  pod(name, asking(gpus, { nodeName }), { metadata: { namespace: "search" } }, ...patches);
const deployment = (replicas: number, template: object, ...patches: object[]) =>
  object("apps/v1", "Deployment", "chat", { spec: { replicas, template } }, ...patches);
const lws = (replicas: number, size: number, workerTemplate: object, ...patches: object[]) =>
  object(
    "leaderworkerset.x-k8s.io/v1",
    "LeaderWorkerSet",
    "llama",
    { spec: { replicas, leaderWorkerTemplate: { size, workerTemplate } } },
    ...patches,
  );
const clusterWide = (apiVersion: string, kind: string, name: string, ...patches: object[]) =>
  object(apiVersion, kind, name, { metadata: { namespace: null } }, ...patches);
const taint = { key: "dedicated", value: "training", effect: "NoSchedule" };

describe("room on nodes", () => {
  it.each<[string, object[], Manifest, string | RegExp]>([
    ["fits", nodes(2), deployment(2, asking(8)), "now: there is room for 2 pods with 16 GPUs in all"],
    ["a pod too large", nodes(4), deployment(1, asking(16)), "never: needs 16 GPUs on one node; the largest has 8"],
    [
      "too many replicas",
      nodes(2),
      deployment(3, asking(5)),
      /^never: needs 3 pods with 5 GPUs each; even without other workloads there is room for 2/,
    ],
    ["whole groups", nodes(3), lws(2, 2, asking(8)), /^never: needs 4 pods with 8 GPUs each; .* room for 3/],
    [
      "a wrong label",
      nodes(1),
      deployment(1, asking(1, { nodeSelector: { [product]: "B200" } })),
      `never: needs a node with ${product}=B200; the nodes have H100`,
    ],
    [
      "a taint",
      nodes(1, { spec: { taints: [taint] } }),
      deployment(1, asking(1)),
      /^never: does not tolerate the taint dedicated=training:NoSchedule/,
    ],
    [
      "a tolerated taint",
      nodes(1, { spec: { taints: [taint] } }),
      deployment(1, asking(1, { tolerations: [taint] })),
      /^now/,
    ],
    [
      "a cordon",
      nodes(1, { spec: { unschedulable: true } }),
      deployment(1, asking(8)),
      /^later: .* node gpu-1 would have room once/,
    ],
    [
      "a lost GPU",
      nodes(1, { status: { allocatable: { [gpu]: "7" } } }),
      deployment(1, asking(8)),
      /^later: .* node gpu-1 would have room once/,
    ],
    [
      "others' pods",
      [...nodes(1), holder("ranker", "gpu-1", 6)],
      deployment(1, asking(4)),
      /^later: .* held by Pod\/ranker in search \(6 GPUs\)$/,
    ],
    [
      "finished pods",
      [...nodes(1), holder("done", "gpu-1", 8, { status: { phase: "Succeeded" } })],
      deployment(1, asking(8)),
      /^now/,
    ],
    [
      "scattered GPUs",
      [...nodes(2), holder("a", "gpu-1", 4), holder("b", "gpu-2", 4)],
      deployment(1, asking(8)),
      /^later: .* free are 8 GPUs in all, and at most 4 on one node/,
    ],
    [
      "sizes that spreading would jam",
      nodes(2),
      lws(1, 9, asking(1), { spec: { leaderWorkerTemplate: { leaderTemplate: asking(8) } } }),
      /^unknown: .* only if the scheduler packs/,
    ],
    [
      "a small leader",
      nodes(2),
      lws(1, 3, asking(8), { spec: { leaderWorkerTemplate: { leaderTemplate: asking(0) } } }),
      /^now/,
    ],
    [
      "a Job that takes turns",
      nodes(1),
      object("batch/v1", "Job", "j", { spec: { parallelism: 3, template: asking(8) } }),
      /^later/,
    ],
    [
      "an indexed Job",
      nodes(1),
      object("batch/v1", "Job", "j", { spec: { parallelism: 3, completionMode: "Indexed", template: asking(8) } }),
      /^never/,
    ],
    [
      "a StatefulSet",
      nodes(1),
      object("apps/v1", "StatefulSet", "s", { spec: { replicas: 2, template: asking(8) } }),
      /^never/,
    ],
    ["no replicas", nodes(1), deployment(0, asking(16)), "now: it would have no pods"],
    [
      "another scheduler",
      nodes(1),
      deployment(1, asking(1, { schedulerName: "volcano" })),
      /^unknown: .* scheduler volcano/,
    ],
    ["no nodes in the dump", [], deployment(1, asking(1)), "unknown: the dump holds no nodes"],
    [
      "replicas in quotes",
      nodes(1),
      deployment(1, asking(1), { spec: { replicas: "2" } }),
      'unknown: spec.replicas must be a whole number, not "2"',
    ],
    ["no quantity", nodes(1), deployment(1, asking("eight" as never)), `unknown: "eight" is no quantity of ${gpu}`],
  ])("%s", async (_name, cluster, manifest, expected) => {
    const answer = await forecast(cluster, manifest);
    if (typeof expected === "string") expect(answer).toBe(expected);
    else expect(answer).toMatch(expected);
  });

  it("counts the workloads that come earlier in the manifests, and passes other objects over", async () => {
    const manifests = [
      deployment(1, asking(8)),
      object("v1", "Service", "chat"),
      deployment(1, asking(8), { metadata: { name: "second" } }),
    ];
    expect(await forecast(nodes(1), ...manifests)).toMatch(
      /^now: .*\nnever: together with Deployment\/chat of these manifests, needs 2 pods/,
    );
    expect(await forecast([...nodes(2), holder("a", "gpu-1", 1)], ...manifests)).toMatch(
      /^now: .*\nlater: together with Deployment\/chat/,
    );
  });

  it("keeps a group within one rack", async () => {
    const racks = (...names: string[]) => names.map((rack, at) => gpuNode(`gpu-${at}`, labelled({ rack })));
    const set = lws(1, 2, asking(8), {
      metadata: { annotations: { "leaderworkerset.sigs.k8s.io/exclusive-topology": "rack" } },
    });
    expect(await forecast(racks("a", "b"), set)).toMatch(/^never: needs 1 value of rack/);
    expect(await forecast(racks("a", "a"), set)).toMatch(/^now/);
    expect(await forecast(racks("a", "a", "b"), set)).toMatch(/^unknown/);
  });

  it("multiplies a PodCliqueSet's replicas, groups and cliques", async () => {
    const clique = (name: string, replicas: number, gpus: number) => ({
      name,
      spec: { replicas, podSpec: asking(gpus).spec },
    });
    const template = {
      cliques: [clique("router", 1, 0), clique("leader", 1, 8), clique("worker", 2, 8)],
      podCliqueScalingGroups: [{ name: "decode", replicas: 2, cliqueNames: ["leader", "worker"] }],
    };
    const set = object("grove.io/v1alpha1", "PodCliqueSet", "chat", { spec: { replicas: 2, template } });
    expect(await forecast(nodes(12), set)).toMatch(/^now: .*room for 14 pods with 96 GPUs/);
    expect(await forecast(nodes(11), set)).toMatch(/^never: decode: needs 12 pods/);
  });

  it.each([
    [
      "v1alpha1",
      { services: { Frontend: {}, decode: { replicas: 2, multinode: {}, resources: { limits: { gpu: "8" } } } } },
    ],
    [
      "v1beta1",
      {
        components: [
          { name: "Frontend" },
          { name: "decode", replicas: 2, multinode: { nodeCount: 2 }, podTemplate: asking(8) },
        ],
      },
    ],
  ])("reads a graph in %s", async (version, spec) => {
    const graph = object(`nvidia.com/${version}`, "DynamoGraphDeployment", "chat", { spec });
    expect(await forecast(nodes(4), graph)).toMatch(/^now: .*room for 5 pods with 32 GPUs/);
    expect(await forecast(nodes(3), graph)).toMatch(/^never: decode: needs 4 pods/);
  });
});

describe("a workload that exists", () => {
  function running(replicas: number, gpus = 8) {
    const old = deployment(replicas, asking(gpus, {}, "vllm:1"));
    const set = object("apps/v1", "ReplicaSet", "chat-1", under(old));
    return [
      old,
      set,
      ...Array.from({ length: replicas }, (_, at) =>
        pod(`chat-${at}`, asking(gpus, { nodeName: `gpu-${at + 1}` }), under(set)),
      ),
    ];
  }
  const strategy = (strategy: object) => ({ spec: { strategy } });

  it.each<[string, object[], Manifest, RegExp]>([
    [
      "needs room to surge",
      [...nodes(1), ...running(1)],
      deployment(1, asking(8)),
      /^never: .*maxUnavailable comes to 0/,
    ],
    ["has room to surge", [...nodes(2), ...running(1)], deployment(1, asking(8)), /^now/],
    [
      "waits for room to surge",
      [...nodes(2), ...running(1), holder("a", "gpu-2", 1)],
      deployment(1, asking(8)),
      /^later: .*held by Pod\/a/,
    ],
    [
      "is recreated",
      [...nodes(1), ...running(1)],
      deployment(1, asking(8), strategy({ type: "Recreate" })),
      /^now: .*1 present pod would give back/,
    ],
    ["may lose one of four", [...nodes(4), ...running(4)], deployment(4, asking(8)), /^now/],
    [
      "may lose one of two",
      [...nodes(2), ...running(2)],
      deployment(2, asking(8), strategy({ rollingUpdate: { maxUnavailable: 1 } })),
      /^now/,
    ],
    [
      "is unchanged",
      [...nodes(1), ...running(1)],
      deployment(1, asking(8, {}, "vllm:1")),
      /^now: its pods would stay as they are/,
    ],
    [
      "is only scaled up",
      [...nodes(2), ...running(1)],
      deployment(2, asking(8, {}, "vllm:1")),
      /^now: there is room for 1 pod with 8 GPUs$/,
    ],
    ["is scaled down as it changes", [...nodes(2), ...running(2)], deployment(1, asking(8)), /^now/],
  ])("%s", async (_name, cluster, manifest, expected) => {
    expect(await forecast(cluster, manifest)).toMatch(expected);
  });
});

it("does not call a workload settled whose rollout has stalled", async () => {
  const chat = deployment(1, asking(8), { status: { replicas: 2, updatedReplicas: 1 } });
  const set = object("apps/v1", "ReplicaSet", "chat-1", under(chat));
  const cluster = [...nodes(1), chat, set, pod("old", asking(8, {}, "vllm:1"), under(set))];
  expect(await forecast(cluster, deployment(1, asking(8)))).toMatch(/^never: .*maxUnavailable comes to 0/);
});

it("does not guess the size of a node that advertises no GPUs", async () => {
  const none = { allocatable: { [gpu]: null }, capacity: { [gpu]: null } };
  const broken = gpuNode("new", labelled({ "nvidia.com/gpu.present": "true" }), { status: none });
  expect(await forecast([...nodes(1), broken], deployment(1, asking(16)))).toMatch(
    /^unknown: .*only new might have them/,
  );
  expect(await forecast([...nodes(1), broken], deployment(2, asking(8)))).toMatch(/^later: .*node new would have room/);
});

describe("what a workload needs", () => {
  const claimSpec = (deviceClassName: string) => ({
    spec: { devices: { requests: [{ name: "gpu", exactly: { deviceClassName } }] } },
  });
  it.each<[object, (name: string) => Manifest, string]>([
    [{ priorityClassName: "it" }, (name) => clusterWide("scheduling.k8s.io/v1", "PriorityClass", name), "now"],
    [{ runtimeClassName: "it" }, (name) => clusterWide("node.k8s.io/v1", "RuntimeClass", name), "now"],
    [
      { volumes: [{ persistentVolumeClaim: { claimName: "it" } }] },
      (name) => object("v1", "PersistentVolumeClaim", name),
      "now",
    ],
    [
      { resourceClaims: [{ resourceClaimName: "it" }] },
      (name) => object("resource.k8s.io/v1", "ResourceClaim", name),
      "unknown",
    ],
  ])("%j", async (spec, make, otherwise) => {
    const manifest = deployment(1, asking(1, spec));
    const { kind } = make("");
    expect(await forecast([...nodes(1), make("other")], manifest)).toContain(
      `never: needs ${kind} it, which is neither`,
    );
    expect(await forecast(nodes(1), manifest)).toContain(`unknown: needs ${kind} it; the dump holds no`);
    expect(await forecast([...nodes(1), make("it")], manifest)).toMatch(new RegExp(`^${otherwise}: (?!needs)`));
    expect(await forecast([...nodes(1), make("other")], manifest, make("it"))).toMatch(
      new RegExp(`^${otherwise}: (?!needs)`),
    );
  });

  it("follows a claim template to its DeviceClass", async () => {
    const template = object("resource.k8s.io/v1", "ResourceClaimTemplate", "gpus", {
      spec: claimSpec("gpu.nvidia.com"),
    });
    const manifest = deployment(1, asking(0, { resourceClaims: [{ resourceClaimTemplateName: "gpus" }] }));
    const other = clusterWide("resource.k8s.io/v1", "DeviceClass", "other");
    expect(await forecast([...nodes(1), other], manifest, template)).toMatch(
      /^never: needs DeviceClass gpu.nvidia.com/,
    );
  });

  it("adds a RuntimeClass's overhead", async () => {
    const kata = clusterWide("node.k8s.io/v1", "RuntimeClass", "kata", { overhead: { podFixed: { cpu: "64" } } });
    expect(await forecast([...nodes(1), kata], deployment(1, asking(1, { runtimeClassName: "kata" })))).toBe(
      "never: needs 65 of cpu on one node; the largest has 64",
    );
  });
});

describe("Kueue", () => {
  const version = "kueue.x-k8s.io/v1beta2";
  const flavor = (name: string) =>
    clusterWide(version, "ResourceFlavor", name, { spec: { nodeLabels: { [product]: name } } });
  function queue(name: string, quotas: Record<string, number>, used = 0, spec = {}) {
    const flavors = Object.entries(quotas).map(([name, gpus]) => ({
      name,
      resources: [
        { name: gpu, nominalQuota: gpus },
        { name: "cpu", nominalQuota: 100 },
      ],
    }));
    return clusterWide(version, "ClusterQueue", name, {
      spec: { resourceGroups: [{ coveredResources: [gpu, "cpu"], flavors }], ...spec },
      status: { flavorsReservation: [{ name: "H100", resources: [{ name: gpu, total: used }] }] },
    });
  }
  const local = object(version, "LocalQueue", "team", { spec: { clusterQueue: "gpus" } });
  const cluster = [...nodes(4), gpuNode("old", labelled({ [product]: "A100" })), flavor("H100"), flavor("A100"), local];
  const queued = (replicas: number, size: number, spec = {}, name = "team") =>
    lws(replicas, size, asking(8, spec), labelled({ "kueue.x-k8s.io/queue-name": name }));
  const cohort = { cohortName: "all" };

  it.each<[string, object[], Manifest, RegExp]>([
    ["has quota", [queue("gpus", { H100: 16 })], queued(1, 2), /^now: ClusterQueue gpus has quota/],
    [
      "has it in use",
      [queue("gpus", { H100: 16 }, 8)],
      queued(1, 2),
      /^later: ClusterQueue gpus has unused 8 GPUs in flavor H100, and it needs 16/,
    ],
    ["has too little", [queue("gpus", { H100: 8 })], queued(1, 2), /^never: ClusterQueue gpus allows at most 8 GPUs/],
    ["borrows", [queue("gpus", { H100: 8 }, 0, cohort), queue("peer", { H100: 8 }, 0, cohort)], queued(1, 2), /^now/],
    [
      "waits to borrow",
      [queue("gpus", { H100: 8 }, 0, cohort), queue("peer", { H100: 8 }, 8, cohort)],
      queued(1, 2),
      /^later/,
    ],
    ["spreads over flavors", [queue("gpus", { A100: 8, H100: 8 })], queued(2, 1), /^now/],
    [
      "takes a flavor with too few nodes",
      [queue("gpus", { A100: 16, H100: 16 })],
      queued(2, 1),
      /^never: .*needs 2 pods .* room for 1/,
    ],
    [
      "skips a flavor that the pods rule out",
      [queue("gpus", { A100: 16, H100: 16 })],
      queued(2, 1, { nodeSelector: { [product]: "H100" } }),
      /^now/,
    ],
    [
      "has no flavor for it",
      [queue("gpus", { A100: 16 })],
      queued(1, 1, { nodeSelector: { [product]: "H100" } }),
      /^never: no flavor/,
    ],
    ["lacks a flavor", [queue("gpus", { B200: 16 })], queued(1, 1), /^never: needs ResourceFlavor B200/],
    ["lacks the LocalQueue", [queue("gpus", { H100: 16 })], queued(1, 1, {}, "teem"), /^never: needs LocalQueue teem/],
    ["is held", [queue("gpus", { H100: 16 }, 0, { stopPolicy: "Hold" })], queued(1, 1), /^later: .*stopPolicy Hold/],
    [
      "is for another namespace",
      [queue("gpus", { H100: 16 }, 0, { namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "x" } } })],
      queued(1, 1),
      /^never: the namespaceSelector/,
    ],
  ])("%s", async (_name, queues, manifest, expected) => {
    expect(await forecast([...cluster, ...queues], manifest)).toMatch(expected);
  });

  it("lets an earlier workload of the manifests take the quota", async () => {
    const second = merge(queued(1, 1), { metadata: { name: "second" } });
    expect(await forecast([...cluster, queue("gpus", { H100: 8 })], queued(1, 1), second)).toMatch(
      /^now: .*\nlater: ClusterQueue gpus has unused 0/,
    );
  });
});

describe("node pools", () => {
  const pool = (requirements: object[] = [], limits = {}) =>
    clusterWide("karpenter.sh/v1", "NodePool", "gpus", { spec: { limits, template: { spec: { requirements } } } });
  const type = "node.kubernetes.io/instance-type";
  const member = gpuNode("gpu-1", labelled({ "karpenter.sh/nodepool": "gpus", [type]: "p5" }));
  const small = gpuNode("cpu-1", { status: { allocatable: { [gpu]: null }, capacity: { [gpu]: null } } });
  const counts = (...values: string[]) => [{ key: "karpenter.k8s.aws/instance-gpu-count", operator: "In", values }];
  const marked = { spec: { taints: [{ key: "DeletionCandidateOfClusterAutoscaler", effect: "PreferNoSchedule" }] } };

  it.each<[string, object[], Manifest, RegExp]>([
    ["one grows", [member, pool()], deployment(3, asking(8)), /^later: .*NodePool gpus can add nodes/],
    [
      "its limit is too low",
      [member, pool([], { [gpu]: 16 })],
      deployment(3, asking(8)),
      /^never: .*limits of NodePool gpus allow 2 such pods/,
    ],
    ["it is at zero", [small, pool(counts("4", "8"))], deployment(1, asking(8)), /^later/],
    ["its GPU counts are too low", [small, pool(counts("4"))], deployment(1, asking(8)), /^never: .*too small/],
    [
      "its one type is too small",
      [member, pool([{ key: type, operator: "In", values: ["p5"] }])],
      deployment(1, asking(16)),
      /^never: needs 16 GPUs on one node/,
    ],
    ["its types are open", [member, pool()], deployment(1, asking(16)), /^unknown: .*does not say/],
    ["it lacks the label", [member, pool()], deployment(1, asking(8, { nodeSelector: { team: "x" } })), /^never/],
    ["cluster-autoscaler", nodes(1, marked), deployment(2, asking(8)), /^later: .*cluster-autoscaler can add/],
    ["cluster-autoscaler, with no such node", nodes(1, marked), deployment(1, asking(16)), /^unknown/],
  ])("%s", async (_name, cluster, manifest, expected) => {
    expect(await forecast(cluster, manifest)).toMatch(expected);
  });
});

describe("GPUs", () => {
  const chat = deployment(1, asking(2));
  const set = object("apps/v1", "ReplicaSet", "chat-1", under(chat));
  const cluster = [
    gpuNode("gpu-1", { status: { allocatable: { [gpu]: "7" } } }),
    gpuNode("gpu-2", { spec: { unschedulable: true } }),
    gpuNode("gpu-3"),
    gpuNode("old", labelled({ [product]: "A100" })),
    node("no-driver", labelled({ [product]: "A100", "nvidia.com/gpu.count": "4" }), {
      status: { allocatable: null, capacity: null },
    }),
    ...[
      chat,
      set,
      ...["a", "b"].map((name) => pod(name, asking(2), under(set))),
      holder("ranker", "gpu-1", 1),
      holder("c", "gpu-3", 3),
    ],
    pod("picky", asking(8, { nodeSelector: { [product]: "H100" } }), unschedulable("full")),
    pod("any", asking(16), unschedulable("full")),
  ];

  it("are counted by product", async () => {
    const { items, unsynced } = await (await fleetOf(cluster)).listGpus({});
    expect(unsynced).toEqual([]);
    expect(items).toMatchObject([
      { product: "", total: 0, wanted: 16 },
      { product: "A100", total: 12, inUse: 0, free: 8, lost: 4, mostFreeOnNode: 8, wanted: 0 },
      { product: "H100", total: 24, inUse: 8, free: 7, lost: 9, unhealthy: 1, mostFreeOnNode: 5, wanted: 8, nodes: [] },
    ]);
  });

  it("are in the explanation of a node, with their holders", async () => {
    expect(await (await fleetOf(cluster)).explain({ kind: "node", name: "gpu-1" })).toMatchObject({
      gpus: [{ product: "H100", total: 8, inUse: 5, free: 2, unhealthy: 1 }],
      workloads: [
        { ref: { apiVersion: "apps/v1", kind: "Deployment", namespace: "serving", name: "chat" }, pods: 2, gpus: 4 },
        { ref: { apiVersion: "v1", kind: "Pod", namespace: "search", name: "ranker" }, pods: 1, gpus: 1 },
      ],
    });
  });

  it("are not called free where the pods are not seen", async () => {
    const fleet = await fleetOf(nodes(1));
    expect((await fleet.listGpus({})).unsynced).toEqual(["local"]);
    expect(await fleet.explain({ kind: "node", name: "gpu-1" })).not.toHaveProperty("gpus");
  });

  it("are not all counted in a dump that left out the slices' devices", async () => {
    const slice = clusterWide("resource.k8s.io/v1", "ResourceSlice", "s", {
      spec: { driver: "gpu.nvidia.com", nodeName: "gpu-1" },
    });
    expect((await (await fleetOf([node("gpu-1"), pod("a"), slice])).listGpus({})).unsynced).toEqual(["local"]);
  });

  it("are counted when a DRA driver hands them out", async () => {
    const driver = "gpu.nvidia.com";
    const device = (name: string, more = {}) => ({
      name,
      attributes: { productName: { string: "NVIDIA GB200" } },
      ...more,
    });
    const devices = [
      device("gpu-0"),
      device("gpu-1"),
      device("gpu-2", { taints: [{ key: "xid", effect: "NoSchedule" }] }),
    ];
    const claim = (name: string, status: object) =>
      object("resource.k8s.io/v1", "ResourceClaim", name, {
        spec: { devices: { requests: [{ exactly: { deviceClassName: driver, count: 4 } }] } },
        status,
      });
    const fleet = await fleetOf([
      node("gpu-1", { status: { allocatable: null, capacity: null } }),
      pod("user"),
      clusterWide("resource.k8s.io/v1", "ResourceSlice", "s", {
        spec: { driver, nodeName: "gpu-1", pool: { name: "p" }, devices },
      }),
      claim("held", {
        allocation: { devices: { results: [{ driver, pool: "p", device: "gpu-0" }] } },
        reservedFor: [{ uid: "Pod-user" }],
      }),
      claim("waiting", {}),
    ]);
    expect((await fleet.listGpus({ byNode: true })).items).toMatchObject([
      {
        product: "NVIDIA-GB200",
        resource: driver,
        total: 3,
        inUse: 1,
        free: 1,
        lost: 1,
        wanted: 4,
        nodes: [{ node: "gpu-1", free: 1 }],
      },
    ]);
    expect((await fleet.explain({ kind: "node", name: "gpu-1" })).workloads).toMatchObject([
      { ref: { name: "user" }, gpus: 1 },
    ]);
  });
});

it("weighs a multi-node InferenceService by the pods that KServe would make", async () => {
  const model = { modelFormat: { name: "huggingface" }, resources: { limits: { [gpu]: 8 } } };
  const workerSpec = { pipelineParallelSize: 2, tensorParallelSize: 8, containers: [{ resources: model.resources }] };
  const service = object("serving.kserve.io/v1beta1", "InferenceService", "chat", {
    spec: { predictor: { model, workerSpec } },
  });
  const other = merge(service, { metadata: { name: "other", uid: "other" } });
  expect(await forecast([other, ...nodes(2)], service)).toMatch(/^now/);
  expect(await forecast([other, ...nodes(1)], service)).toMatch(/^never/);
});
