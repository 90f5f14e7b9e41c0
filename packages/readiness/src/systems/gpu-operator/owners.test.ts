import { createSnapshot, rule } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import {
  ago,
  blamed,
  conditions,
  crashing,
  judged,
  merge,
  node,
  now,
  object,
  under,
  warning,
} from "../../../test/build.js";
import { clusterPolicy, counters, daemonSet, gpuCluster, gpuNode, heldIn, lost } from "../../../test/gpu-operator.js";
import { names, nvidiaDriver, operand, reporting, setsOf } from "../../../test/gpu-operator.js";
import { gpuClusterStates, gpuClusterSwitches } from "./gpu-cluster-states.js";

const down = counters(1, 0);
const onDelete = { ...counters(1, 1, 1, 0), spec: { updateStrategy: { type: "OnDelete" } } };
const upgrade = (state: string) => ({
  "nvidia.com/gpu-driver-upgrade-state": state,
  "nvidia.com/gpu-operator.driver.owner": "default",
});

describe("a GPUCluster", () => {
  const cluster = gpuCluster();
  const sets = (patches = {}) => setsOf(cluster, { plugin: {}, draValidator: {}, ...patches });

  it.each([
    [{}, []],
    [{ dcgm: {}, dcgmExporter: { enabled: false }, draDriver: { computeDomains: { enabled: false } } }, []],
    [{ draDriver: { computeDomains: {} } }, ["state-dra-driver"]],
    [{ dcgm: { enabled: true }, dcgmExporter: {} }, ["state-dcgm", "state-dcgm-exporter"]],
  ])("with the spec %j also needs workloads of %j", (spec, want) => {
    const changed = gpuCluster({ spec });
    const states = createSnapshot([changed, ...sets()], { now }).evaluate(
      rule(gpuClusterSwitches, gpuClusterStates),
      changed,
    ).result;
    expect(states.filter(({ ready }) => !ready).map(({ name }) => name)).toEqual(want);
  });

  it.each([
    ["Available", { status: { numberAvailable: 1 } }, []],
    ["no nodes", counters(0), []],
    ["an old status", { metadata: { generation: 2 } }, ["SpecNotProcessed"]],
    ["a stray pod", { status: { ...counters(0).status, numberMisscheduled: 1 } }, ["PodsMisscheduled"]],
    ["old pods", counters(1, 1, 1, 0), ["RollingOut"]],
    ["a deletion", { metadata: { deletionTimestamp: ago(5) } }, ["Terminating"]],
    ["another owner", under(clusterPolicy()), ["NotControlled"]],
  ])("judges a DaemonSet with %s", (_, patch, reasons) => {
    const got = judged(cluster, ...sets({ draValidator: patch }));
    expect(got.rootCauses.map(({ reason }) => reason)).toEqual(reasons);
    expect(got).toMatchObject({ ready: reasons.length === 0, drift: reasons.length > 0 });
  });

  it.each(["upgrade-done", "drain-required", "upgrade-failed"])(
    "does not take its own old pods for the driver upgrade's business, which is at %s",
    (state) => {
      expect(judged(cluster, ...sets({ plugin: onDelete }), gpuNode("gpu-1", upgrade(state))).rootCauses).toMatchObject(
        [{ reason: "OutdatedPods", state: "suspended", hint: expect.not.stringContaining("autoUpgrade") as string }],
      );
    },
  );

  it("is held in its deletion by the pods that still hold claims, or by their lost node", () => {
    const deleted = { metadata: { deletionTimestamp: ago(60) } };
    const leaving = [
      merge(cluster, deleted),
      ...sets({ draValidator: deleted }),
      operand("draValidator", "gpu-1", deleted),
    ] as const;
    expect(judged(...leaving)).toMatchObject({ state: "terminating", drift: false });
    expect(blamed(judged(...leaving))).toEqual(["Pod/draValidator-gpu-1"]);
    expect(blamed(judged(...leaving, gpuNode("gpu-1", {}, lost)))).toEqual(["Node/gpu-1"]);
    expect(blamed(judged(merge(cluster, deleted), ...sets()))).toEqual(["GPUCluster/gpu-cluster"]);
  });

  it("does not wait for the pods of a disabled state", () => {
    const leaving = { ...down, metadata: { deletionTimestamp: ago(5) } };
    expect(judged(cluster, ...sets({ draDcgm: leaving, draValidator: down })).message).toBe(
      "Waiting for operand pods to be ready; states not ready: [state-dra-validation]",
    );
  });

  it("is ready beside a failing driver that holds nothing up", () => {
    expect(judged(cluster, ...sets(), operand("driver", "gpu-1", crashing)).ready).toBe(true);
  });

  it("remarks on a cluster without GPUs, and on GPU nodes without operands", () => {
    const idle = sets({ plugin: counters(0) });
    expect(judged(cluster, ...idle, node("cpu-1"))).toMatchObject({
      message: "All operands are ready; no node has a GPU",
      warnings: [],
    });
    expect(judged(cluster, ...idle, gpuNode("gpu-1"))).toMatchObject({
      ready: true,
      warnings: [`DaemonSet/${names.plugin} matches none of the GPU nodes`],
    });
  });

  it("blames a missing DaemonSet and not its victims, unless the dump holds none", () => {
    const victim = [...setsOf(cluster, { draValidator: down }), operand("draValidator", "gpu-1", crashing)];
    expect(blamed(judged(cluster, ...victim))).toEqual([`DaemonSet/${names.plugin}`]);
    expect(judged(cluster)).toMatchObject({ state: "unknown", reason: "NotInDump", drift: false });
  });

  it("takes the blame for what the operator could not create, also beside the healthy workloads of an earlier spec", () => {
    const refused = gpuCluster(reporting("ReconcileFailed", "invalid image specification"));
    expect(judged(refused).rootCauses).toMatchObject([
      { ref: { kind: "GPUCluster" }, state: "failing", message: expect.stringContaining("invalid image") as string },
    ]);
    expect(judged(refused, ...sets())).toMatchObject({
      state: "failing",
      drift: false,
      message: "the GPU Operator reports ReconcileFailed: invalid image specification",
    });
    const raced = gpuCluster(reporting("ReconcileFailed", "the object has been modified; please apply your changes"));
    expect(judged(raced, ...sets()).state).toBe("progressing");
  });

  it("drifts when a pod is down or on a lost node, whatever the counters say", () => {
    const crashed = judged(cluster, ...sets(), operand("plugin", "gpu-1", crashing));
    expect([crashed.state, crashed.drift, blamed(crashed)]).toEqual(["failing", true, ["Pod/plugin-gpu-1"]]);
    const stranded = judged(cluster, ...sets(), operand("plugin", "gpu-1"), gpuNode("gpu-1", {}, lost));
    expect([stranded.state, stranded.drift, blamed(stranded)]).toEqual(["failing", true, ["Node/gpu-1"]]);
  });

  it("blames a lost node for all its pods", () => {
    const pods = [operand("plugin", "gpu-1", crashing), operand("draValidator", "gpu-1", crashing)];
    const got = judged(cluster, ...sets({ plugin: down, draValidator: down }), ...pods, gpuNode("gpu-1", {}, lost));
    expect(blamed(got)).toEqual(["Node/gpu-1"]);
  });

  it("blames no victim DaemonSet in a dump without pods", () => {
    const victims = sets({ plugin: down, draValidator: down });
    expect(blamed(judged(cluster, ...victims))).toEqual([`DaemonSet/${names.plugin}`]);
    expect(blamed(judged(cluster, ...victims, daemonSet("driver", down)))).toEqual([`DaemonSet/${names.driver}`]);
  });

  it.each([
    ["exceeded quota: critical, requested: pods=1", "Raise ResourceQuota critical"],
    ["insufficient quota to match these scopes: [{PriorityClass In [a]}]", "Create a ResourceQuota"],
  ])("says what to do about %s", (text, hint) => {
    const all = sets({ draValidator: counters(1, 0, 0) });
    const event = `(combined from similar events): Error creating: pods "x-7k2p" is forbidden: ${text}`;
    const [cause] = judged(cluster, ...all, warning(all[1]!, "FailedCreate", event)).rootCauses;
    expect(cause?.hint).toContain(hint);
    expect(cause?.message).toBe(`0 of 1 pods available: Error creating: pods are forbidden: ${text}`);
  });

  describe("with a paused operand", () => {
    const paused = (label: string, value = "paused-for-driver-upgrade") =>
      gpuNode("gpu-1", { [`nvidia.com/gpu.deploy.${label}`]: value });

    it("blames the node once its driver is up", () => {
      expect(judged(cluster, ...sets(), paused("dra-validator"), operand("driver", "gpu-1"))).toMatchObject({
        state: "failing",
        message: "Waiting for operand pods to be ready; states not ready: [state-dra-validation]",
        rootCauses: [{ hint: "kubectl label node/gpu-1 --overwrite nvidia.com/gpu.deploy.dra-validator=true" }],
      });
    });

    it("blames the driver until then", () => {
      const got = judged(cluster, ...sets(), paused("dra-driver"), operand("driver", "gpu-1", heldIn("manager")));
      expect(got.state).toBe("progressing");
      expect(blamed(got)).toEqual(["Pod/driver-gpu-1"]);
    });

    it("overlooks a disabled operand and an opt-out", () => {
      expect(judged(cluster, ...sets(), paused("dcgm-dra")).ready).toBe(true);
      expect(judged(cluster, ...sets(), paused("dra-driver", "false")).ready).toBe(true);
    });
  });

  it("has a reason of its own while only the controller's generation lags", () => {
    const withDomains = gpuCluster({ spec: { draDriver: { computeDomains: { enabled: true } } } });
    const controller = (availableReplicas: number) =>
      object("apps/v1", "Deployment", "nvidia-dra-driver-controller", under(cluster), {
        metadata: { generation: 8 },
        status: { observedGeneration: 7, replicas: 1, updatedReplicas: 1, availableReplicas },
      });
    expect(judged(withDomains, ...sets(), controller(1))).toMatchObject({
      ready: false,
      reason: "ControllerCatchingUp",
    });
    expect(judged(withDomains, ...sets(), controller(0)).reason).toBe("OperandNotReady");
    expect(judged(withDomains, ...sets({ plugin: down }), controller(1)).reason).toBe("OperandNotReady");
  });
});

describe("a ClusterPolicy", () => {
  const policy = clusterPolicy();
  const sets = (patches = {}) =>
    setsOf(policy, { driver: {}, toolkit: {}, validator: {}, devicePlugin: {}, ...patches });

  it("blames a GPUCluster beside it, whatever its workloads do", () => {
    expect(judged(policy, ...sets()).ready).toBe(true);
    expect(blamed(judged(policy, ...sets(), gpuCluster()))).toEqual(["GPUCluster/gpu-cluster"]);
  });

  it("is not reconciled beside an older one", () => {
    const newer = clusterPolicy({ metadata: { name: "a", uid: "a", creationTimestamp: ago(10) }, status: null });
    expect(judged(newer, policy, ...sets())).toMatchObject({ reason: "NotReconciled", drift: false });
    expect(judged(policy, newer, ...sets()).ready).toBe(true);
  });

  it("wants DCGM unless told otherwise, and lists states in the operator's order", () => {
    const withDcgm = clusterPolicy({ spec: { dcgm: null } });
    expect(judged(withDcgm, ...sets({ validator: down, devicePlugin: down })).message).toBe(
      "ClusterPolicy is not ready; states not ready: [state-operator-validation state-device-plugin state-dcgm]",
    );
  });

  it("needs no DaemonSets without GPU nodes", () => {
    expect(judged(policy, node("cpu-1")).ready).toBe(true);
    expect(judged(policy, gpuNode("gpu-1")).ready).toBe(false);
    const saysSo = { status: { conditions: conditions({ Ready: { status: "True", reason: "NoGPUNodes" } }) } };
    expect(judged(clusterPolicy(saysSo)).ready).toBe(true);
  });

  it("judges a driver DaemonSet per kernel, and those of the sandbox", () => {
    const more = (name: string) => daemonSet("driver", under(policy), down, { metadata: { name, uid: name } });
    const sandboxed = clusterPolicy({ spec: { sandboxWorkloads: { enabled: true }, vfioManager: { enabled: true } } });
    expect(judged(sandboxed, ...sets(), more(`${names.driver}-6.8.0`), more("nvidia-vfio-manager")).message).toContain(
      "[state-driver state-sandbox-validation state-vfio-manager]",
    );
  });

  it.each([
    ["upgrade-done", "suspended", "OutdatedPods"],
    ["drain-required", "progressing", "Upgrading"],
    ["upgrade-failed", "failing", "UpgradeFailed"],
  ])("with an outdated driver at %s is %s", (label, state, reason) => {
    expect(judged(policy, ...sets({ driver: onDelete }), gpuNode("gpu-1", upgrade(label)))).toMatchObject({
      state,
      rootCauses: [{ ref: { name: names.driver }, reason }],
    });
  });

  it("quotes why an upgrade failed, and says how to have it tried again", () => {
    const failed = gpuNode("gpu-1", upgrade("upgrade-failed"));
    const why = warning(failed, "GPUDriverUpgrade", "Failed to drain the node, global timeout reached");
    expect(judged(policy, ...sets({ driver: onDelete }), failed, why).rootCauses).toMatchObject([
      {
        message: expect.stringMatching(/failed on gpu-1: Failed to drain the node/) as string,
        hint: expect.stringContaining("to upgrade-required") as string,
      },
    ]);
  });

  it("waits for the upgrades of NVIDIADrivers, and has no driver of its own then", () => {
    const delegating = clusterPolicy({ spec: { driver: { useNvidiaDriverCRD: true } } });
    const rest = sets().slice(1);
    expect(judged(delegating, ...rest, gpuNode("gpu-1", upgrade("upgrade-done"))).ready).toBe(true);
    expect(judged(delegating, ...rest, gpuNode("gpu-1", upgrade("upgrade-failed")))).toMatchObject({
      state: "failing",
      message: "ClusterPolicy is not ready; NVIDIADriver upgrade has not completed",
    });
  });
});

describe("an NVIDIADriver", () => {
  const fallback = nvidiaDriver("default", { default: true });
  const a = nvidiaDriver("a", { nodeSelector: { pool: "a" } });
  const b = nvidiaDriver("b", { nodeSelector: { os: "b" } });
  const both = gpuNode("gpu-1", { pool: "a", os: "b" });

  it("is judged by its DaemonSets", () => {
    expect(judged(a, fallback, both, ...setsOf(a, { driver: {} })).ready).toBe(true);
    const got = judged(a, ...setsOf(a, { driver: down }), operand("driver", "gpu-1", crashing));
    expect(got).toMatchObject({ state: "failing", reason: "DriverNotReady", drift: true });
    expect(blamed(got)).toEqual(["Pod/driver-gpu-1"]);
  });

  it("needs a DaemonSet only for the nodes that fall to it", () => {
    const others = [a, daemonSet("driver", under(a))];
    expect(judged(fallback, ...others, both).reason).toBe("NoMatchingNodes");
    expect(judged(fallback, ...others, gpuNode("gpu-2")).reason).toBe("NoDaemonSet");
    expect(judged(fallback, gpuNode("gpu-2")).reason).toBe("NotInDump");
  });

  it("is stopped by any overlap, even with healthy pods, and blames those that overlap", () => {
    const got = judged(a, b, both, ...setsOf(a, { driver: {} }));
    expect(got.message).toBe("multiple NVIDIADrivers match the same node gpu-1: [a b]");
    expect(blamed(got).sort()).toEqual(["NVIDIADriver/a", "NVIDIADriver/b"]);
    expect(blamed(judged(fallback, a, b, both)).sort()).toEqual(["NVIDIADriver/a", "NVIDIADriver/b"]);
  });

  it("minds no overlap on a node without GPUs", () => {
    expect(judged(a, b, node("cpu-1", { metadata: { labels: { pool: "a", os: "b" } } })).ready).toBe(true);
  });

  it("takes the operator's word for an overlap only without Nodes", () => {
    const told = nvidiaDriver("a", {}, reporting("ConflictingNodeSelector", "multiple NVIDIADrivers match"));
    expect(judged(told, ...setsOf(a, { driver: {} })).reason).toBe("ConflictingNodeSelector");
    expect(judged(told, both, ...setsOf(a, { driver: {} }))).toMatchObject({ ready: true, drift: true });
  });

  it("cannot share being the default", () => {
    expect(judged(fallback, nvidiaDriver("other", { default: true })).message).toBe(
      "multiple default NVIDIADrivers found: [default other]",
    );
  });

  it("is suspended under a ClusterPolicy that keeps the driver to itself", () => {
    const off = nvidiaDriver("a", {}, { status: { state: "disabled" } });
    expect(judged(off, clusterPolicy())).toMatchObject({ state: "suspended", drift: false });
  });

  it("runs without the ClusterPolicy's switch under a release that does not ask for it", () => {
    expect(judged(a, clusterPolicy(), both, ...setsOf(a, { driver: {} })).ready).toBe(true);
    const slow = merge(a, reporting("DriverNotReady", "Waiting for driver pod to be ready"));
    const got = judged(slow, clusterPolicy(), ...setsOf(a, { driver: down }), operand("driver", "gpu-1", crashing));
    expect(blamed(got)).toEqual(["Pod/driver-gpu-1"]);
  });

  it("is stopped by an overlap on any node under a release that minds it", () => {
    const told = merge(a, reporting("ConflictingNodeSelector", "conflicting NVIDIADriver NodeSelectors found for a"));
    const cpu = node("cpu-1", { metadata: { labels: { pool: "a", os: "b" } } });
    expect(judged(told, b, cpu).message).toBe("multiple NVIDIADrivers match the same node cpu-1: [a b]");
    expect(judged(told, nvidiaDriver("all", {}), cpu).ready).toBe(true);
  });

  it("knows its nodes under a release that does not label them", () => {
    const failed = (pool: string) => gpuNode(pool, { pool, "nvidia.com/gpu-driver-upgrade-state": "upgrade-failed" });
    expect(judged(a, ...setsOf(a, { driver: {} }), failed("a"), failed("z")).warnings).toEqual([
      "the automatic driver upgrade failed on a",
    ]);
  });

  it("warns of a failed upgrade", () => {
    const all = [...setsOf(fallback, { driver: {} }), gpuNode("gpu-1", upgrade("upgrade-failed"))];
    expect(judged(fallback, ...all).warnings).toEqual(["the automatic driver upgrade failed on gpu-1"]);
  });
});
