import { createSnapshot, rule } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  ago,
  blamed,
  crashing,
  judged,
  loading,
  now,
  pod,
  under,
  unschedulable,
  warning,
} from "../../../test/build.js";
import { clusterPolicy, counters, daemonSet, gpuCluster, gpuNode, heldIn, lost } from "../../../test/gpu-operator.js";
import { names, operand, waiting } from "../../../test/gpu-operator.js";
import type { Part } from "../../../test/gpu-operator.js";
import { evaluate } from "../../index.js";
import { Node } from "../../kubernetes/kinds.js";
import { catalog } from "../../catalog.js";
import { brokenLink } from "./node-stack.js";

const beforeRelease = heldIn("driver-validation", "toolkit-validation");
const inCuda = heldIn("driver-validation", "toolkit-validation", "cuda-validation");
const inPlugin = heldIn("driver-validation", "toolkit-validation", "cuda-validation", "plugin-validation");
const noClaims = unschedulable("0/2 nodes are available: 1 cannot allocate all claims.");
const noGpus = unschedulable("0/2 nodes are available: 2 Insufficient nvidia.com/gpu.");
const badImage = waiting("ImagePullBackOff");
const pausing = (label: string) => ({ [`nvidia.com/gpu.deploy.${label}`]: "paused-for-driver-upgrade" });

type Stack = Partial<Record<Part, object>>;
const on = (node: string, stack: Stack) =>
  Object.entries(stack).map(([part, patch]) => operand(part as Part, node, patch));

describe("an operand", () => {
  // The first of each stack is judged.
  it.each<[string, Stack, Part]>([
    ["waits for the first broken link", { devicePlugin: crashing, toolkit: crashing, driver: crashing }, "driver"],
    [
      "has no sandbox without the toolkit",
      { gfd: waiting("PodInitializing"), toolkit: crashing, driver: {} },
      "toolkit",
    ],
    ["fails in the runtime's hook", { devicePlugin: waiting("RunContainerError"), driver: crashing }, "driver"],
    ["answers for its own image", { devicePlugin: badImage, driver: crashing }, "devicePlugin"],
    ["answers for its crash on a healthy stack", { exporter: crashing, driver: {}, toolkit: {} }, "exporter"],
    [
      "waits for the toolkit's validation",
      { devicePlugin: heldIn("toolkit-validation"), validator: beforeRelease },
      "validator",
    ],
    ["is released by it", { devicePlugin: crashing, validator: inPlugin }, "devicePlugin"],
    [
      "validates the toolkit before the plugin matters",
      { validator: beforeRelease, devicePlugin: crashing },
      "validator",
    ],
    ["validates CUDA without the plugin", { validator: inCuda, devicePlugin: crashing }, "validator"],
    ["waits for the plugin to validate it", { validator: inPlugin, devicePlugin: crashing }, "devicePlugin"],
    ["exports what DCGM gives it", { exporter: crashing, dcgm: crashing }, "dcgm"],
    ["does not wait for monitoring", { devicePlugin: crashing, dcgm: crashing, gfd: crashing }, "devicePlugin"],
    ["is a DRA plugin behind the driver", { plugin: heldIn("driver-validation"), driver: crashing }, "driver"],
    ["is a DRA plugin on a host driver", { plugin: heldIn("driver-validation") }, "plugin"],
    ["is a DRA plugin on a ready driver", { plugin: crashing, driver: {} }, "plugin"],
    ["is a DRA plugin without an image", { plugin: badImage, driver: crashing }, "plugin"],
    ["cannot get its claim without the plugin", { draValidator: noClaims, plugin: crashing }, "plugin"],
    ["cannot get its claim from a ready plugin", { draValidator: noClaims, plugin: {} }, "draValidator"],
    [
      "lacks memory, whatever the plugin does",
      { draValidator: unschedulable("1 Insufficient memory."), plugin: crashing },
      "draValidator",
    ],
    ["exports what DCGM gives it under DRA", { draExporter: crashing, draDcgm: crashing, plugin: {} }, "draDcgm"],
  ])("%s", (_, stack, cause) => {
    const [target, ...others] = on("gpu-1", stack);
    expect(blamed(judged(target!, ...others))).toEqual([`Pod/${cause}-gpu-1`]);
  });

  it("is no victim of another node", () => {
    expect(blamed(judged(operand("toolkit", "gpu-1", crashing), operand("driver", "gpu-2", crashing)))).toEqual([
      "Pod/toolkit-gpu-1",
    ]);
  });

  it("only progresses, and keeps its evidence, while it crashes behind a driver that is installing", () => {
    expect(judged(operand("toolkit", "gpu-1", crashing), operand("driver", "gpu-1", loading))).toMatchObject({
      state: "progressing",
      reason: "WaitingForDriver",
      message: "waits for the driver: CrashLoopBackOff in container main: exit 1; 5 restarts (on gpu-1)",
    });
  });

  it("overlooks a leftover beside a ready pod", () => {
    const evicted = operand("driver", "gpu-1", { metadata: { name: "a", uid: "a" }, status: { phase: "Failed" } });
    expect(judged(operand("toolkit", "gpu-1", crashing), evicted, operand("driver", "gpu-1")).children).toEqual([]);
  });

  it("blames the lost node that it is pinned to", () => {
    const pending = operand("driver", "gpu-1", unschedulable("1 node(s) had untolerated taint"));
    expect(blamed(judged(pending, gpuNode("gpu-1", {}, lost)))).toEqual(["Node/gpu-1"]);
  });

  it("blames a driver DaemonSet that owes its node a pod, and no other", () => {
    const toolkit = operand("toolkit", "gpu-1", heldIn("driver-validation"));
    const set = daemonSet("driver", counters(1, 0, 0), { spec: { template: { spec: { nodeSelector: { os: "a" } } } } });
    const refusal = warning(set, "FailedCreate", "no PriorityClass with name gpu was found");
    expect(judged(toolkit, set, refusal, gpuNode("gpu-1", { os: "a" })).rootCauses).toMatchObject([
      {
        ref: { name: names.driver },
        reason: "FailedCreate",
        hint: "Create PriorityClass gpu, or name one that exists",
      },
    ]);
    expect(blamed(judged(toolkit, set, refusal, gpuNode("gpu-1", { os: "b" })))).toEqual(["Pod/toolkit-gpu-1"]);
  });

  it.each([
    ["nvidia-cuda-validator", inCuda, "Failed", "Pod/check"],
    ["nvidia-device-plugin-validator", inPlugin, "Failed", "Pod/check"],
    ["nvidia-cuda-validator", inPlugin, "Failed", "Pod/validator-gpu-1"],
    ["nvidia-cuda-validator", inCuda, "Succeeded", "Pod/validator-gpu-1"],
  ])("leads to the one-off pod %s only if that fails its present step (%#)", (app, step, phase, cause) => {
    const check = pod("check", under(clusterPolicy()), { metadata: { labels: { app } }, status: { phase } });
    expect(blamed(judged(operand("validator", "gpu-1", step), check))).toEqual([cause]);
  });
});

describe("the DRA plugin on a node", () => {
  const nodeName = Node.select({});
  function blocker(container: "gpus" | "compute-domains", node: KubeObject, ...others: KubeObject[]) {
    const ask = rule(nodeName, ({ metadata }, view) =>
      brokenLink(catalog.withVerdicts(view), metadata.name, "draPlugin", container),
    );
    return createSnapshot([node, ...others], { now }).evaluate(ask, node).result;
  }
  const node = gpuNode("gpu-1");

  it("is known by its container, whatever Helm calls it", () => {
    const helm = pod("mine", under(daemonSet("plugin", { metadata: { name: "renamed" } })), crashing, {
      spec: { containers: [{ name: "compute-domains" }] },
    });
    expect(blocker("compute-domains", node, helm)?.ref.name).toBe("mine");
    expect(blocker("gpus", node, helm)).toBeUndefined();
  });

  it("is found before it is scheduled", () => {
    expect(blocker("gpus", node, operand("plugin", "gpu-1", unschedulable("full")))?.reason).toBe("Unschedulable");
  });

  it("blocks nothing when ready, unknown or left out of the input", () => {
    expect(blocker("gpus", node, operand("plugin", "gpu-1"), daemonSet("plugin", counters(2, 1, 1)))).toBeUndefined();
    expect(blocker("gpus", node)).toBeUndefined();
    expect(blocker("gpus", node, daemonSet("plugin"))).toBeUndefined();
  });

  it("is its DaemonSet where it has no pod, without the pods of other nodes", () => {
    const others = [daemonSet("plugin", counters(2, 0, 1)), operand("plugin", "gpu-2", crashing)];
    expect(blocker("gpus", node, ...others)).toMatchObject({ message: "has no pod on gpu-1", blockers: [] });
    const choosy = daemonSet("plugin", { spec: { template: { spec: { nodeSelector: { dra: "on" } } } } });
    expect(blocker("gpus", node, choosy)?.reason).toBe("NodeNotSelected");
  });

  it("is the paused label before the DaemonSet", () => {
    expect(blocker("gpus", gpuNode("gpu-1", pausing("dra-driver")), daemonSet("plugin", counters(0)))).toMatchObject({
      ref: { kind: "Node" },
      reason: "OperandsPaused",
    });
  });
});

describe("a pod that finds too few GPUs", () => {
  const worker = pod("worker", noGpus);
  const advertising = (allocatable: object) => ({ status: { allocatable } });
  const full = gpuNode("gpu-2", {}, advertising({ "nvidia.com/gpu": "8" }));
  const driverDown = operand("driver", "gpu-1", crashing);

  it.each<[Stack, string]>([
    [{ driver: crashing, devicePlugin: badImage }, "driver-gpu-1"],
    [{ driver: {}, toolkit: crashing }, "toolkit-gpu-1"],
    [{ validator: beforeRelease, devicePlugin: heldIn("toolkit-validation") }, "validator-gpu-1"],
    [{ validator: inPlugin, devicePlugin: crashing }, "devicePlugin-gpu-1"],
    [{ validator: inCuda, devicePlugin: {}, dcgm: crashing, exporter: crashing, gfd: crashing }, "worker"],
    [{}, "worker"],
  ])("leads to the first broken link of a node that advertises none (%#)", (stack, cause) => {
    expect(blamed(judged(worker, gpuNode("gpu-1"), full, ...on("gpu-1", stack)))).toEqual([`Pod/${cause}`]);
  });

  it("names the node and keeps the scheduler's words", () => {
    expect(judged(worker, gpuNode("gpu-1"), driverDown)).toMatchObject({
      state: "failing",
      message: "waits for GPUs on gpu-1: Unschedulable: 0/2 nodes are available: 2 Insufficient nvidia.com/gpu.",
    });
  });

  it("leads to a node that is lost or paused", () => {
    expect(blamed(judged(worker, gpuNode("gpu-1", {}, lost), driverDown))).toEqual(["Node/gpu-1"]);
    expect(blamed(judged(worker, gpuNode("gpu-1", pausing("device-plugin"))))).toEqual(["Node/gpu-1"]);
  });

  it.each<[string, KubeObject[]]>([
    ["advertises GPUs", [gpuNode("gpu-1", {}, advertising({ "nvidia.com/gpu": 8 }))]],
    ["has only MIG devices", [gpuNode("gpu-1", {}, advertising({ "nvidia.com/mig-1g.10gb": "7" }))]],
    ["is cordoned", [gpuNode("gpu-1", {}, { spec: { unschedulable: true } })]],
    ["has no GPUs", [gpuNode("gpu-1", { "nvidia.com/gpu.present": "false" })]],
    ["is under a GPUCluster", [gpuNode("gpu-1"), gpuCluster()]],
    ["is labelled for DRA", [gpuNode("gpu-1", { "nvidia.com/gpu.deploy.dra-driver": "true" })]],
    ["is not known", []],
  ])("stays the cause if the node with the broken driver %s", (_, others) => {
    expect(blamed(judged(worker, driverDown, ...others))).toEqual(["Pod/worker"]);
  });

  it("stays the cause if it lacks another resource", () => {
    const sharing = pod("worker", unschedulable("1 Insufficient nvidia.com/gpu.shared."));
    expect(blamed(judged(sharing, gpuNode("gpu-1"), driverDown))).toEqual(["Pod/worker"]);
  });
});

it("mentions a broken driver under a crashing pod that uses GPUs, and still blames the pod", () => {
  const driverDown = operand("driver", "gpu-1", crashing);
  const usesGpus = { spec: { containers: [{ resources: { limits: { "nvidia.com/gpu": "1" } } }] } };
  const got = judged(pod("worker", crashing, usesGpus), driverDown);
  expect(blamed(got)).toEqual(["Pod/worker"]);
  expect(got.message).toContain("Pod/driver-gpu-1");
  expect(judged(pod("worker", crashing), driverDown).message).not.toContain("driver");
});

it("finds a cause for every unready pod of any stack, without going in a circle", () => {
  const troubles = [{}, crashing, loading, badImage, beforeRelease, inCuda, inPlugin, noClaims, noGpus];
  const oddities = [
    {},
    { spec: { resourceClaims: [{ name: "gpus" }] } },
    { spec: { containers: [{ name: "gpus" }] } },
    { metadata: { labels: { "app.kubernetes.io/component": "nvidia-driver" } } },
    { metadata: { deletionTimestamp: ago(5) } },
  ];
  const parts = Object.keys(names) as Part[];
  const anyPod = fc.tuple(fc.constantFrom(...parts), fc.constantFrom(...troubles), fc.constantFrom(...oddities));
  const labels = fc.constantFrom({}, pausing("driver"), pausing("dra-driver"), pausing("device-plugin"));
  fc.assert(
    fc.property(fc.array(anyPod, { maxLength: 14, size: "max" }), labels, (pods, nodeLabels) => {
      const objects = [
        gpuNode("gpu-1", nodeLabels),
        ...parts.map((part) => daemonSet(part, counters(2, 0, 1))),
        ...pods.map(([part, ...patches], at) =>
          operand(part, "gpu-1", ...patches, { metadata: { name: `pod-${at}`, uid: `pod-${at}` } }),
        ),
      ];
      for (const got of evaluate(objects, now, { kind: "Pod" })) {
        expect(got.rootCauses.length > 0).toBe(!got.ready);
        expect(JSON.stringify(got)).not.toMatch(/CircularDependency|RuleFailed/);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

describe("a pod whose node has no NVIDIA runtime", () => {
  const server = pod("server", waiting("ContainerCreating"));
  const says = (text: string) => warning(server, "FailedCreatePodSandBox", `Failed to create pod sandbox: ${text}`);
  const noRuntime = says('no runtime for "nvidia" is configured');

  it.each([
    'unable to get OCI runtime for sandbox "3f": no runtime for "nvidia-cdi" is configured',
    "failed to find runtime handler nvidia from runtime list map[runc:0xc0]",
  ])("leads to the toolkit there, and on to the driver: %s", (text) => {
    const event = says(text);
    expect(blamed(judged(server, event, ...on("gpu-1", { toolkit: crashing })))).toEqual(["Pod/toolkit-gpu-1"]);
    const stack = on("gpu-1", { toolkit: heldIn("driver-validation"), driver: crashing });
    expect(blamed(judged(server, event, ...stack))).toEqual(["Pod/driver-gpu-1"]);
  });

  it("stays the cause, with advice, where the toolkit runs or is not installed", () => {
    expect(judged(server, noRuntime, operand("toolkit", "gpu-1")).rootCauses[0]?.hint).toContain("toolkit.env");
    expect(judged(server, noRuntime, operand("toolkit", "gpu-2", crashing)).rootCauses[0]?.hint).toContain("Set up");
  });

  it("does not blame the toolkit for another runtime", () => {
    const kata = says('no runtime for "kata" is configured');
    expect(blamed(judged(server, kata, operand("toolkit", "gpu-1", crashing)))).toEqual(["Pod/server"]);
  });
});

describe("a new driver pod beside the old one", () => {
  const crowded = unschedulable("0/2 nodes are available: 1 node(s) didn't match pod anti-affinity rules.");
  const fresh = operand("driver", "gpu-1", crowded, { metadata: { name: "new", uid: "new" } });

  it.each([
    ["upgrade-required", "progressing", "Upgrading"],
    ["upgrade-failed", "failing", "UpgradeFailed"],
    ["upgrade-done", "suspended", "OutdatedPods"],
  ])("blames the old one, which at %s is %s", (label, state, reason) => {
    const node = gpuNode("gpu-1", { "nvidia.com/gpu-driver-upgrade-state": label });
    expect(judged(fresh, operand("driver", "gpu-1"), node).rootCauses).toMatchObject([
      { ref: { name: "driver-gpu-1" }, state, reason },
    ]);
  });

  it("is the cause if the old one is on another node", () => {
    expect(blamed(judged(fresh, operand("driver", "gpu-2")))).toEqual(["Pod/new"]);
  });
});
