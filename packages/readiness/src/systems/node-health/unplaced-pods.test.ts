import { describe, expect, it } from "vitest";
import {
  blamed,
  crashing,
  judged,
  loading,
  merge,
  node,
  object,
  pod,
  under,
  unschedulable,
} from "../../../test/build.js";
import {
  advertising,
  asking,
  cordoned,
  gpuNode,
  gpus,
  labelled,
  noGpus,
  pluginPod,
  pluginSet,
  reporting,
} from "../../../test/nodes.js";

const refused = unschedulable("0/1 nodes are available: 1 Insufficient nvidia.com/gpu.");
const wanting = (limits: object) => pod("worker", asking(limits), refused);
const worker = wanting(gpus(8));
const slice = gpus(1, "nvidia.com/mig-1g.10gb");
const quarantine = (state: string) => labelled({ "dgxc.nvidia.com/nvsentinel-state": state });
const mig = (config: string, state: string) =>
  labelled({ "nvidia.com/mig.config": config, "nvidia.com/mig.config.state": state });

describe("a pod that would fit on a node once that is mended", () => {
  it.each<[string, boolean, object[]]>([
    ["GpusUnhealthy", false, [advertising(7)]],
    ["GpusUnhealthy", false, [advertising(0)]],
    ["NoGpus", false, [noGpus]],
    ["Cordoned", false, [cordoned]],
    ["Quarantined", true, [cordoned, advertising(7), quarantine("remediating")]],
    ["QuarantineFailed", false, [cordoned, quarantine("remediation-failed")]],
    [
      "DriverUpgrading",
      true,
      [cordoned, noGpus, labelled({ "nvidia.com/gpu-driver-upgrade-state": "drain-required" })],
    ],
    ["BeingReplaced", true, [{ spec: { taints: [{ key: "karpenter.sh/disrupted", effect: "NoSchedule" }] } }]],
    ["MigChanging", true, [advertising(0), mig("all-disabled", "pending")]],
    ["MigFailed", false, [noGpus, mig("all-disabled", "failed")]],
  ])("blames it as %s, and waits: %s", (reason, waits, patches) => {
    expect(judged(worker, gpuNode("gpu-1", ...patches))).toMatchObject({
      state: waits ? "progressing" : "failing",
      rootCauses: [{ ref: { kind: "Node", name: "gpu-1" }, reason, waitsForCapacity: waits }],
    });
  });

  it("quotes the mark and every fault", () => {
    const sick = gpuNode("gpu-1", cordoned, advertising(7), quarantine("draining"), reporting("GPUMissing", "True"));
    expect(judged(worker, sick).blocker?.message).toMatch(/=draining.*7 of its 8.*GPUMissing=True/);
  });

  it.each(["all-1g.10gb", "custom"])("blames a failed MIG layout %s for the slices that it would give", (layout) => {
    expect(judged(wanting(slice), gpuNode("gpu-1", mig(layout, "failed"))).blocker).toMatchObject({
      reason: "MigFailed",
      message: expect.stringContaining(`nvidia.com/mig.config=${layout}`),
    });
  });
});

it.each<[string, object, object[]]>([
  ["is too small even then", wanting(gpus(16)), [advertising(7)]],
  ["has too few GPUs by its label", worker, [noGpus, labelled({ "nvidia.com/gpu.count": "4" })]],
  ["has a taint that would stay", worker, [cordoned, { spec: { taints: [{ key: "team", effect: "NoSchedule" }] } }]],
  ["serves MIG devices instead", worker, [noGpus, { status: { capacity: slice, allocatable: slice } }]],
  ["serves claims instead", worker, [noGpus, labelled({ "nvidia.com/gpu.deploy.dra-driver": "true" })]],
  ["failed to get another MIG profile", wanting(slice), [mig("all-3g.40gb", "failed")]],
])("a node is not blamed if it %s", (_, waiting, patches) => {
  expect(blamed(judged(merge(worker, waiting), gpuNode("gpu-1", ...patches)))).toEqual(["Pod/worker"]);
});

describe("a node without GPUs under a stand-alone plugin", () => {
  const full = [gpuNode("gpu-0"), pod("holder", asking(gpus(8)), { spec: { nodeName: "gpu-0" } })];
  const bare = gpuNode("gpu-1", noGpus);

  it("leads to the plugin's pod if that is unready, and not to its chart's other pods", () => {
    const discovery = pluginPod("gpu-1", {
      metadata: { name: "gfd" },
      spec: { containers: [{ name: "gpu-feature-discovery-ctr" }] },
    });
    const got = judged(worker, ...full, bare, pluginSet(), pluginPod("gpu-1", crashing), discovery);
    expect(blamed(got)).toEqual(["Pod/nvdp-gpu-1"]);
  });

  it("leads to the DaemonSet if there is none, and says why", () => {
    const taint = { key: "team", effect: "NoSchedule" };
    const tolerant = merge(worker, { spec: { tolerations: [{ operator: "Exists" }] } });
    expect(judged(tolerant, merge(bare, { spec: { taints: [taint] } }), pluginSet()).blocker).toMatchObject({
      ref: { kind: "DaemonSet" },
      message: expect.stringMatching(/no pod on gpu-1.*does not tolerate the taint team/),
    });
  });

  it("is the cause itself if the plugin is ready, unless no node lists GPUs", () => {
    expect(blamed(judged(worker, ...full, bare, pluginSet(), pluginPod("gpu-1")))).toEqual(["Node/gpu-1"]);
    expect(blamed(judged(worker, bare, pluginSet(), pluginPod("gpu-1")))).toEqual(["DaemonSet/nvdp"]);
  });

  it("is not blamed if nothing says that it has GPUs, and others do", () => {
    const plain = node("cpu-1", { status: { allocatable: { pods: "110" } } });
    expect(blamed(judged(worker, ...full, plain, pluginSet(), pluginPod("cpu-1")))).toEqual(["Pod/worker"]);
  });
});

describe("a node without RDMA devices", () => {
  const rank = merge(wanting({ ...gpus(8), "rdma/shared_ib": "1" }), unschedulable("1 Insufficient rdma/shared_ib."));
  const waiting = gpuNode("gpu-1", labelled({ "network.nvidia.com/operator.mofed.wait": "true" }));
  const daemon = (set: string, ...patches: object[]) =>
    pod(set, under(object("apps/v1", "DaemonSet", set)), ...patches);
  const driver = (status: object) => daemon("mofed", labelled({ "nvidia.com/ofed-driver": "" }), status);

  it("leads to its network driver, and is waited for only while that starts", () => {
    const cause = (waitsForCapacity: boolean) => [{ ref: { name: "mofed" }, waitsForCapacity }];
    expect(judged(rank, waiting, driver(loading))).toMatchObject({ state: "progressing", rootCauses: cause(true) });
    expect(judged(rank, waiting, driver(crashing))).toMatchObject({ state: "failing", rootCauses: cause(false) });
    expect(judged(rank, waiting).blocker).toMatchObject({ ref: { kind: "Node" }, reason: "NoNetworkDriver" });
  });

  it("leads to an unready RDMA plugin otherwise, or nowhere", () => {
    expect(blamed(judged(rank, gpuNode("gpu-1"), daemon("rdma-shared-dp-ds", crashing)))).toEqual([
      "Pod/rdma-shared-dp-ds",
    ]);
    expect(blamed(judged(rank, gpuNode("gpu-1"), daemon("rdma-shared-dp-ds")))).toEqual(["Pod/worker"]);
  });

  it("does not concern a pod that asks for none", () => {
    expect(blamed(judged(wanting(gpus(16)), waiting, driver(crashing)))).toEqual(["Pod/worker"]);
  });
});
