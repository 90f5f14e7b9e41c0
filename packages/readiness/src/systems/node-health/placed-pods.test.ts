import { describe, expect, it } from "vitest";
import {
  ago,
  blamed,
  conditions,
  crashing,
  judged,
  loading,
  merge,
  object,
  pod,
  under,
  unready,
  unschedulable,
  warning,
} from "../../../test/build.js";
import { advertising, asking, cordoned, gpuNode, gpus, labelled, noGpus, reporting } from "../../../test/nodes.js";

const set = object("apps/v1", "ReplicaSet", "llm", { spec: { replicas: 1 }, status: { observedGeneration: 1 } });
const worker = (name: string, count: number, ...patches: object[]) =>
  pod(name, under(set), asking(gpus(count)), ...patches);
const faulty = gpuNode("gpu-1", reporting("GpuMemWatch", "True", { reason: "GpuMemWatchIsNotHealthy" }));
const faultWarning = "Node/gpu-1: GpuMemWatch=True: GpuMemWatchIsNotHealthy";
const unreadyFor = (seconds: number) => ({
  status: { conditions: conditions({ Ready: { status: "False", lastTransitionTime: ago(seconds) } }) },
});
const hung = merge(unready({ started: true, state: { running: { startedAt: ago(3000) } } }), unreadyFor(30));
const holding = (health: string, status: { status: { containerStatuses: object[] } }) => {
  const allocatedResourcesStatus = [{ name: "nvidia.com/gpu", resources: [{ resourceID: "GPU-3", health }] }];
  const containerStatuses = [{ ...status.status.containerStatuses[0], allocatedResourcesStatus }];
  return merge(status, { status: { containerStatuses } });
};

describe("a node", () => {
  it.each([
    ["GpuNvswitchFatalWatch", "True", {}, "GpuFault"],
    ["GpuMemWatch", "False", {}, "NodeReady"],
    ["SysLogsXIDError", "True", { message: "ErrorCode:31 GPU:0 MMU fault;ErrorCode:79 GPU:1 lost;" }, "GpuFault"],
    ["SysLogsXIDError", "True", { message: "ErrorCode:31 GPU:0 MMU fault;" }, "NodeReady"],
    ["SysLogsSXIDError", "True", { message: "ErrorCode:31 link down;" }, "GpuFault"],
    ["AcceleratedHardwareReady", "False", { reason: "NvidiaXID63Error" }, "GpuFault"],
    ["AcceleratedHardwareReady", "False", { reason: "NvidiaXID13Error" }, "NodeReady"],
    ["AcceleratedHardwareReady", "True", {}, "NodeReady"],
    ["AcceleratedHardwareReady", "Unknown", {}, "NodeReady"],
    ["XidCriticalError", "True", { reason: '{"43":true,"79":true}' }, "GpuFault"],
    ["XidCriticalError", "True", { reason: '{"43":true}' }, "NodeReady"],
    ["GPUMissing", "True", {}, "GpuFault"],
    ["GPUClockThrottling", "True", {}, "NodeReady"],
    ["KernelDeadlock", "True", {}, "NodeFault"],
  ])("with %s=%s %j is %s", (type, status, more, reason) => {
    expect(judged(gpuNode("gpu-1", reporting(type, status, more))).reason).toBe(reason);
  });

  const quarantine = (state: string) => labelled({ "dgxc.nvidia.com/nvsentinel-state": state });
  const upgrade = (state: string) => labelled({ "nvidia.com/gpu-driver-upgrade-state": state });
  const mig = (state: string) => labelled({ "nvidia.com/mig.config.state": state });
  const tainted = (key: string, effect = "NoSchedule") => ({ spec: { taints: [{ key, effect }] } });
  const applied = (text: string) => ({ metadata: { annotations: { quarantineHealthEventAppliedTaints: text } } });
  const sliced = {
    status: { capacity: gpus(56, "nvidia.com/mig-1g.10gb"), allocatable: gpus(56, "nvidia.com/mig-1g.10gb") },
  };

  it.each<[string, string, object[]]>([
    ["failing", "GpusUnhealthy", [advertising(7)]],
    ["failing", "GpusUnhealthy", [advertising(0)]],
    ["ready", "NodeReady", [advertising(0), sliced]],
    ["progressing", "Quarantined", [cordoned, quarantine("remediation-succeeded")]],
    ["failing", "QuarantineFailed", [cordoned, quarantine("drain-failed")]],
    ["progressing", "Quarantined", [tainted("sick"), applied('[{"Key":"sick"}]'), quarantine("draining")]],
    ["ready", "NodeReady", [tainted("nvidia.com/gpu"), applied("[{"), quarantine("remediation-succeeded")]],
    ["progressing", "DriverUpgrading", [cordoned, advertising(0), upgrade("pod-restart-required")]],
    ["failing", "DriverUpgradeFailed", [cordoned, upgrade("upgrade-failed")]],
    ["ready", "NodeReady", [upgrade("upgrade-required")]],
    ["ready", "NodeReady", [cordoned, upgrade("upgrade-done")]],
    ["progressing", "MigChanging", [advertising(0), mig("rebooting")]],
    ["failing", "MigFailed", [mig("failed")]],
    ["progressing", "BeingReplaced", [tainted("aws-node-termination-handler/spot-itn")]],
    ["ready", "NodeReady", [tainted("karpenter.sh/disrupted", "PreferNoSchedule")]],
  ])("is %s, %s, with %j", (state, reason, patches) => {
    expect(judged(gpuNode("gpu-1", ...patches))).toMatchObject({ state, reason });
  });

  it("gives its worst fault, and warns of the others and of what is only advisory", () => {
    expect(judged(merge(faulty, advertising(7)))).toMatchObject({
      reason: "GpuFault",
      warnings: ["Node/gpu-1: advertises 7 of its 8 nvidia.com/gpu: the rest are unhealthy"],
    });
    expect(judged(gpuNode("gpu-1", noGpus, reporting("VMEventScheduled", "True"))).warnings).toEqual([
      "Node/gpu-1 has GPUs and advertises none",
      "Node/gpu-1 has VMEventScheduled=True",
    ]);
  });
});

describe("a pod on a node with a fault", () => {
  it.each([
    ["crashes and holds all its GPUs", worker("a", 8, crashing)],
    ["has crashed since the fault began", worker("a", 1, crashing, unreadyFor(50))],
    ["lost readiness with the fault", worker("a", 1, hung)],
  ])("blames the node if it %s", (_, victim) => {
    const got = judged(victim, faulty);
    expect(got).toMatchObject({
      state: "failing",
      warnings: [],
      blocker: { reason: "GpuFault", waitsForCapacity: false },
    });
    expect(blamed(got)).toEqual(["Node/gpu-1"]);
  });

  const killed = unready({ restartCount: 3, state: { terminated: { reason: "OOMKilled", exitCode: 137 } } });
  const sidecar = { spec: { containers: [{ name: "main" }, { name: "engine", resources: { limits: gpus(8) } }] } };

  it.each([
    ["crashed long before the fault", worker("a", 1, crashing)],
    [
      "is new, and never was ready",
      worker("a", 1, crashing, unreadyFor(50), { metadata: { creationTimestamp: ago(51) } }),
    ],
    ["is still loading", worker("a", 8, loading)],
    ["ran out of memory", worker("a", 8, killed)],
    ["cannot pull its image", worker("a", 8, unready({ state: { waiting: { reason: "ImagePullBackOff" } } }))],
    ["crashes in a container without a GPU", worker("a", 8, crashing, sidecar)],
    ["has only healthy devices", worker("a", 8, holding("Healthy", crashing))],
  ])("is the cause itself, and warns, if it %s", (_, culprit) => {
    const got = judged(culprit, faulty);
    expect([blamed(got), got.warnings]).toEqual([["Pod/a"], [faultWarning]]);
  });

  it("is the cause if its revision fails alike on a sound node, unless that pod went down with it", () => {
    const blamedBeside = (...patches: object[]) =>
      blamed(
        judged(
          worker("a", 8, crashing),
          faulty,
          gpuNode("gpu-2"),
          worker("b", 8, { spec: { nodeName: "gpu-2" } }, ...patches),
        ),
      );
    expect(blamedBeside(crashing)).toEqual(["Pod/a"]);
    expect(blamedBeside(killed)).toEqual(["Node/gpu-1"]);
    expect(blamedBeside(crashing, unreadyFor(50))).toEqual(["Node/gpu-1"]);
  });

  it("stays ready, and its Deployment warns if it uses a GPU", () => {
    const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1 };
    const deployment = object("apps/v1", "Deployment", "llm", { status });
    const around = [faulty, merge(set, under(deployment), { status })];
    expect(judged(deployment, ...around, worker("a", 8))).toMatchObject({ ready: true, warnings: [faultWarning] });
    expect(judged(deployment, ...around, worker("a", 0))).toMatchObject({ ready: true, warnings: [] });
  });

  it("only mentions a missing GPU, and an Event", () => {
    const node = gpuNode("gpu-1", advertising(7));
    const event = merge(warning(node, "XIDError", "Caught XID error, XID=79"), { involvedObject: { uid: "gpu-1" } });
    const got = judged(worker("a", 1, crashing), node, event);
    expect(blamed(got)).toEqual(["Pod/a"]);
    expect(got.warnings).toEqual([expect.stringContaining("XID=79"), expect.stringContaining("7 of its 8")]);
  });
});

describe("an unhealthy device", () => {
  it.each([crashing, loading])("is blamed for the container that holds it, even if Nodes are not seen", (status) => {
    expect(judged(worker("a", 1, holding("Unhealthy", status)))).toMatchObject({
      state: "failing",
      blocker: {
        ref: { kind: "Node", name: "gpu-1" },
        reason: "DeviceUnhealthy",
        message: "device GPU-3 is unhealthy",
      },
    });
  });

  it("fails its node, and is not blamed for another pod's crash", () => {
    const holder = worker("a", 1, holding("Unhealthy", loading));
    expect(judged(gpuNode("gpu-1"), holder).reason).toBe("DeviceUnhealthy");
    expect(blamed(judged(worker("b", 1, holding("Unknown", crashing)), gpuNode("gpu-1"), holder))).toEqual(["Pod/b"]);
  });
});

describe("rejected pods", () => {
  const created = (seconds: number) => ({ metadata: { creationTimestamp: ago(seconds) } });
  const bare = (status: object) => ({ status: { conditions: null, containerStatuses: null, ...status } });
  const rejected = (name: string, seconds: number) =>
    worker(
      name,
      1,
      created(seconds),
      bare({
        phase: "Failed",
        reason: "UnexpectedAdmissionError",
        message: `Pod was rejected: Allocate failed due to ${name}`,
      }),
    );
  const next = (seconds: number, ...patches: object[]) =>
    worker("next", 1, created(seconds), bare({ phase: "Pending" }), ...patches);
  const pulling = unready({ state: { waiting: { reason: "ContainerCreating" } } });

  it("blame their node, in the words of the newest", () => {
    expect(judged(set, gpuNode("gpu-1"), rejected("old", 9), rejected("new", 5), next(4))).toMatchObject({
      state: "failing",
      rootCauses: [
        { ref: { name: "gpu-1" }, reason: "AdmissionRejected", message: "rejects pods: Allocate failed due to new" },
      ],
    });
  });

  it("do so by their Events, where the owner has deleted them", () => {
    const earlier = merge(next(6), { metadata: { uid: "earlier" } });
    const event = merge(warning(earlier, "UnexpectedAdmissionError", "Allocate failed", 5), {
      source: { host: "gpu-2" },
    });
    expect(blamed(judged(next(4), event))).toEqual(["Node/gpu-2"]);
  });

  it("do so between two attempts too", () => {
    expect(blamed(judged(set, gpuNode("gpu-1"), rejected("old", 9), rejected("new", 5)))).toEqual(["Node/gpu-1"]);
  });

  it.each([
    ["the replacement was admitted, and pulls its image", [rejected("a", 9), next(8, pulling)]],
    ["another pod has been admitted since", [rejected("a", 90), worker("b", 1, created(80)), next(8)]],
    ["they are much older than the pod", [rejected("a", 3000), next(8)]],
    ["the scheduler has long kept the replacement away", [rejected("a", 3000), next(3000, unschedulable("no"))]],
  ])("are ignored if %s", (_, pods) => {
    expect(blamed(judged(set, gpuNode("gpu-1"), ...pods))).toEqual(["Pod/next"]);
  });
});
