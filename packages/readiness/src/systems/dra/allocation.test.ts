import { describe, expect, it, vi } from "vitest";
import { blamed, crashing, judged, merge, now, pod, unschedulable } from "../../../test/build.js";
import {
  channelClass,
  channelDriver,
  claim,
  claiming,
  creating,
  deviceClass,
  gpuNode,
  plugin,
  pluginSet,
  slice,
  template,
} from "../../../test/dra.js";
import { evaluate } from "../../index.js";
import { nodeTraits } from "../../kubernetes/candidates.js";

it("leads to the device class that the scheduler misses, unless it has turned up", () => {
  const message = `0/2 nodes are available: request channel: device class ${channelClass} does not exist. preemption: no`;
  const worker = pod("worker", claiming(), unschedulable(message));
  expect(blamed(judged(worker))).toEqual([`DeviceClass/${channelClass}`]);
  expect(blamed(judged(worker, deviceClass(channelClass)))).toEqual(["Pod/worker"]);
});

describe("a pod whose claims cannot be allocated", () => {
  const worker = pod(
    "worker",
    claiming("devices"),
    unschedulable("0/2 nodes are available: 2 cannot allocate all claims."),
  );
  const channel = claim(channelClass);
  const full = [gpuNode("gpu-1"), plugin("gpu-1"), slice("gpu-1"), slice("gpu-1", "gpu.nvidia.com")];
  const down = plugin("gpu-2", crashing);

  it("leads to the plugin on a node without slices, and keeps the scheduler's words", () => {
    const got = judged(worker, channel, ...full, gpuNode("gpu-2"), down);
    expect(got.rootCauses).toMatchObject([{ ref: { name: "plugin-gpu-2" }, waitsForCapacity: false }]);
    expect(got.message).toContain("2 cannot allocate all claims");
  });

  it("does so in a dump without Nodes, slices or claims", () => {
    expect(blamed(judged(worker, template("rack"), down))).toEqual(["Pod/plugin-gpu-2"]);
  });

  it("does so for GPUs, also of a class that an administrator wrote", () => {
    const h100 = deviceClass("h100", {
      spec: { selectors: [{ cel: { expression: "device.driver == 'gpu.nvidia.com'" } }] },
    });
    expect(blamed(judged(worker, claim("gpu.nvidia.com"), ...full, down, slice("gpu-2")))).toEqual([
      "Pod/plugin-gpu-2",
    ]);
    expect(blamed(judged(worker, claim("h100"), h100, ...full, down))).toEqual(["Pod/plugin-gpu-2"]);
  });

  it("leads to the plugin's DaemonSet where it has no pod", () => {
    expect(blamed(judged(worker, channel, ...full, gpuNode("gpu-2"), pluginSet()))).toEqual(["DaemonSet/plugin"]);
    expect(blamed(judged(worker, channel, pluginSet()))).toEqual(["DaemonSet/plugin"]);
  });

  it("waits for capacity when every node has slices", () => {
    const got = judged(worker, channel, ...full, gpuNode("gpu-2"), down, slice("gpu-2"));
    expect(got.rootCauses).toMatchObject([{ ref: { name: "worker" }, waitsForCapacity: true }]);
  });

  it("does not wait for capacity when no node has any", () => {
    expect(judged(worker, channel, slice("gpu-1", "gpu.nvidia.com")).rootCauses).toMatchObject([
      { waitsForCapacity: false, message: expect.stringContaining(`No node has a ResourceSlice of ${channelDriver}`) },
    ]);
  });

  it("looks into each node once, however many pods wait", () => {
    const names = Array.from({ length: 20 }, (_, at) => `gpu-${at}`);
    const broken = names.flatMap((name) => [gpuNode(name), plugin(name, crashing)]);
    const workers = names.map((name) => merge(worker, { metadata: { name: `worker-${name}` } }));
    const looks = vi.spyOn(nodeTraits, "project");
    const got = evaluate([...workers, channel, ...broken], now, { kind: "pods" });
    expect(got.at(-1)?.rootCauses).toMatchObject([{ ref: { name: "plugin-gpu-0" }, count: 20 }]);
    expect(looks.mock.calls.length).toBeLessThanOrEqual(3 * names.length);
    looks.mockRestore();
  });

  it("ignores a node that it could not use", () => {
    const cordoned = gpuNode("gpu-2", { spec: { unschedulable: true } });
    const choosy = merge(worker, { spec: { nodeSelector: { pool: "a" } } });
    expect(blamed(judged(worker, channel, ...full, cordoned, down))).toEqual(["Pod/worker"]);
    expect(blamed(judged(choosy, channel, ...full, gpuNode("gpu-2"), down))).toEqual(["Pod/worker"]);
  });

  it("ignores the plugin for another vendor's claim, an allocated claim or another complaint", () => {
    expect(blamed(judged(worker, claim("nic.example.com"), down))).toEqual(["Pod/worker"]);
    expect(blamed(judged(worker, claim(channelClass, channelDriver), down))).toEqual(["Pod/worker"]);
    expect(blamed(judged(merge(worker, unschedulable("2 Insufficient cpu.")), channel, down))).toEqual(["Pod/worker"]);
  });
});

describe("under KAI", () => {
  const down = plugin("gpu-1", crashing);
  const told = (message: string) => pod("worker", claiming("devices"), unschedulable(message));

  it.each([
    "Scheduling conditions were not met for pod serving/worker:\nMaxNodePoolResources: No node in the default node-pool has GPU resources",
    "no nodes with enough resources were found: 2 node(s) didn't have enough resources: GPUs.",
    "no nodes with enough resources were found: 1 cannot allocate all DRA claims on node gpu-1.",
  ])("a claim on GPUs leads to the plugin: %s", (message) => {
    expect(blamed(judged(told(message), claim("gpu.nvidia.com"), down))).toEqual(["Pod/plugin-gpu-1"]);
    const published = slice("gpu-1", "gpu.nvidia.com");
    expect(blamed(judged(told(message), claim("gpu.nvidia.com"), down, published))).toEqual(["Pod/worker"]);
  });

  it("a claim on a channel leads there only if the complaint is about claims", () => {
    const blames = (message: string) => blamed(judged(told(message), claim(channelClass), down));
    expect(blames("1 cannot allocate all DRA claims on node gpu-1.")).toEqual(["Pod/plugin-gpu-1"]);
    expect(blames("1 node(s) didn't have enough resources: GPUs.")).toEqual(["Pod/worker"]);
  });
});

describe("an extended resource", () => {
  const down = plugin("gpu-1", crashing);
  const served = deviceClass("gpu.nvidia.com", { spec: { extendedResourceName: "nvidia.com/gpu" } });
  const asking = (resource: string, message = "1 cannot allocate all claims.") =>
    pod("worker", { spec: { containers: [{ resources: { limits: { [resource]: "1" } } }] } }, unschedulable(message));

  it.each(["nvidia.com/gpu", "deviceclass.resource.kubernetes.io/gpu.nvidia.com"])("%s leads to the plugin", (name) => {
    expect(blamed(judged(asking(name), served, down))).toEqual(["Pod/plugin-gpu-1"]);
  });

  it("does not if no class serves it, or if the scheduler counted a device plugin's GPUs", () => {
    expect(blamed(judged(asking("nvidia.com/gpu"), deviceClass("gpu.nvidia.com"), down))).toEqual(["Pod/worker"]);
    expect(blamed(judged(asking("nvidia.com/gpu", "1 Insufficient nvidia.com/gpu."), served, down))).toEqual([
      "Pod/worker",
    ]);
  });

  it("leads to the plugin on the pod's node once the scheduler has made a claim for it", () => {
    const placed = merge(asking("nvidia.com/gpu"), creating, { spec: { nodeName: "gpu-1" } });
    const claimed = merge(placed, { status: { extendedResourceClaimStatus: { resourceClaimName: "made" } } });
    expect(blamed(judged(claimed, served, down))).toEqual(["Pod/plugin-gpu-1"]);
    expect(blamed(judged(placed, served, down))).toEqual(["Pod/worker"]);
  });
});
