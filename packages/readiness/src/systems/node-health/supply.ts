// The GPUs that a node advertises, beside those that it has.
import { defineIndex, eachValue, rule } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import { amountIn, amountsOf, failing, ifVisible, isGpuResource, isPositive, wholeNumber } from "../../authoring.js";
import type { Amounts, Finding } from "../../authoring.js";
import { Node, ResourceSlice } from "../../kubernetes/kinds.js";
import { logOfAgent } from "./plugin-pods.js";

export const wholeGpu = "nvidia.com/gpu";

export const supplyFields = Node.select({
  metadata: { creationTimestamp: String, labels: eachValue(String) },
  status: { capacity: eachValue(true), allocatable: eachValue(true) },
});
export type Supply = InputOf<typeof supplyFields>;

function gpusAmong(quantities: Supply["status"]["capacity"]): Amounts {
  return amountsOf(Object.fromEntries(Object.entries(quantities).filter(([resource]) => isGpuResource(resource))));
}

/** Under any name: the plugin can be told to rename its resources. */
export function advertisesGpus({ status }: Supply): boolean {
  const ofNvidia = Object.entries(status.allocatable).filter(([resource]) => resource.startsWith("nvidia.com/"));
  return ofNvidia.some(([resource, quantity]) => !/rdma|hostdev|mlnx/.test(resource) && isPositive(quantity));
}

/** The capacity of each resource of which less is allocatable. */
export function shortResources({ status }: Supply): Amounts {
  const allocatable = gpusAmong(status.allocatable);
  const servesAny = Object.keys(allocatable).length > 0;
  const short = Object.entries(gpusAmong(status.capacity)).filter(([resource, capacity]) => {
    const left = amountIn(allocatable, resource);
    // After a change of MIG layout, the old resources keep their capacity for some minutes.
    return left < capacity && (left > 0 || !servesAny);
  });
  return Object.fromEntries(short);
}

/** The kubelet leaves the devices that the plugin calls unhealthy out of `allocatable`, and all once the plugin is gone. */
export function shortfallOf(node: Supply, view: View): Finding | undefined {
  const short = Object.entries(shortResources(node));
  if (short.length === 0) return undefined;
  const allocatable = gpusAmong(node.status.allocatable);
  const counts = short.map(([resource, has]) => `${amountIn(allocatable, resource)} of its ${has} ${resource}`);
  const why = advertisesGpus(node) ? "the rest are unhealthy" : "all are unhealthy, or the device plugin has stopped";
  return failing("GpusUnhealthy", `advertises ${counts.join(" and ")}: ${why}`, {
    logOf: logOfAgent(node.metadata.name, "devicePlugin", view),
  });
}

/** By its labels, or because a plugin has once registered some. */
export function hasGpus({ metadata: { labels }, status }: Supply): boolean {
  return (
    labels["nvidia.com/gpu.present"] === "true" ||
    labels["feature.node.kubernetes.io/pci-10de.present"] === "true" ||
    Object.keys(status.capacity).some(isGpuResource)
  );
}

const anySlice = rule(ResourceSlice.select({}), () => true);
const gpuSlicesOn = defineIndex(ResourceSlice.select({ spec: { driver: String, nodeName: String } }), ({ spec }) =>
  spec.driver === "gpu.nvidia.com" ? [spec.nodeName] : [],
);

/** Its GPUs go to claims or to virtual machines, or the GPU Operator is told to keep the plugin off it. */
export function doesWithoutPlugin({ metadata: { name, labels } }: Supply, view: View): boolean {
  const plugin = labels["nvidia.com/gpu.deploy.device-plugin"];
  return (
    plugin === "false" ||
    labels["nvidia.com/gpu.deploy.operands"] === "false" ||
    labels["nvidia.com/gpu.workload.config"]?.startsWith("vm-") === true ||
    (plugin === undefined && labels["nvidia.com/gpu.deploy.dra-driver"] !== undefined) ||
    (ifVisible(() => view.tally(anySlice, gpuSlicesOn(name)).size > 0) ?? false)
  );
}

/** What a node that advertises no GPUs would, with a plugin that works. */
export function gpusOnceServed({ metadata: { labels }, status }: Supply): Amounts {
  const capacity = gpusAmong(status.capacity);
  if (Object.keys(capacity).length > 0) return capacity;
  const count = wholeNumber(labels["nvidia.com/gpu.count"]) ?? 0;
  return { [wholeGpu]: count > 0 ? count : Infinity };
}

const anyNode = rule(Node.select({}), () => true);
const listingGpus = defineIndex(supplyFields, (node) =>
  advertisesGpus(node) || Object.keys(gpusAmong(node.status.capacity)).length > 0 ? [""] : [],
)("");

export function anyNodeListsGpus(view: View): boolean {
  return view.tally(anyNode, listingGpus).size > 0;
}

export const supplyReads = [supplyFields, anySlice, gpuSlicesOn, anyNode, listingGpus];
