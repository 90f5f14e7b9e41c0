// GPU nodes, their agents and the pods that use them.
import { ago, conditions, node, object, pod, under } from "./build.js";

export const gpus = (count: number, resource = "nvidia.com/gpu") => ({ [resource]: String(count) });

export function gpuNode(name: string, ...patches: object[]) {
  const offer = { cpu: "64", pods: "110", ...gpus(8) };
  const labels = { "nvidia.com/gpu.present": "true" };
  return node(name, { metadata: { labels }, status: { capacity: offer, allocatable: offer } }, ...patches);
}

export const labelled = (labels: Record<string, string | null>) => ({ metadata: { labels } });
export const advertising = (count: number) => ({ status: { allocatable: gpus(count) } });
export const noGpus = { status: { capacity: { "nvidia.com/gpu": null }, allocatable: { "nvidia.com/gpu": null } } };
export const cordoned = { spec: { unschedulable: true } };

/** A patch for a node with this condition since then. */
export function reporting(type: string, status: string, more: object = {}, secondsAgo = 60) {
  const condition = { status, lastTransitionTime: ago(secondsAgo), ...more };
  return { status: { conditions: conditions({ Ready: "True", [type]: condition }) } };
}

export const asking = (limits: object) => ({ spec: { containers: [{ name: "main", resources: { limits } }] } });

const pluginLabels = { name: "nvidia-device-plugin-ds" };
const pluginContainers = [{ name: "nvidia-device-plugin-ctr" }];

export function pluginSet(...patches: object[]) {
  const template = { metadata: { labels: pluginLabels }, spec: { containers: pluginContainers } };
  return object(
    "apps/v1",
    "DaemonSet",
    "nvdp",
    { metadata: { namespace: "kube-system" }, spec: { template } },
    ...patches,
  );
}

export function pluginPod(nodeName: string, ...patches: object[]) {
  const metadata = { namespace: "kube-system", labels: pluginLabels };
  return pod(
    `nvdp-${nodeName}`,
    under(pluginSet()),
    { metadata, spec: { nodeName, containers: pluginContainers } },
    ...patches,
  );
}
