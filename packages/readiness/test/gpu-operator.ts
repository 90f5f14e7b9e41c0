// A GPU Operator installation in small objects. Each builder gives a healthy one.
import type { KubeObject } from "@muster/predicates";
import { ago, conditions, merge, node, object, pod, under, unready } from "./build.js";

const inOperatorNamespace = { metadata: { namespace: "gpu-operator" } };

function custom(version: string, kind: string, name: string, ...patches: object[]) {
  const base = { metadata: { namespace: null }, status: { state: "ready", namespace: "gpu-operator" } };
  return object(`nvidia.com/${version}`, kind, name, base, ...patches);
}

export function gpuCluster(...patches: object[]) {
  return custom("v1alpha1", "GPUCluster", "gpu-cluster", { spec: { draDriver: {} } }, ...patches);
}

/** With driver, toolkit, validator and device plugin. */
export function clusterPolicy(...patches: object[]) {
  const off = { enabled: false };
  const spec = { dcgm: off, dcgmExporter: off, gfd: off, migManager: off };
  return custom("v1", "ClusterPolicy", "cluster-policy", { spec }, ...patches);
}

export function nvidiaDriver(name: string, spec: object, ...patches: object[]) {
  return custom("v1alpha1", "NVIDIADriver", name, { spec }, ...patches);
}

/** A patch for an object whose operator complains. */
export function reporting(reason: string, message: string) {
  return { status: { state: "notReady", conditions: conditions({ Error: { status: "True", reason, message } }) } };
}

export function gpuNode(name: string, labels: object = {}, ...patches: object[]) {
  return node(name, { metadata: { labels: { "nvidia.com/gpu.present": "true", ...labels } } }, ...patches);
}

export const lost = { status: { conditions: conditions({ Ready: "Unknown" }) } };

export const names = {
  driver: "nvidia-driver-daemonset",
  toolkit: "nvidia-container-toolkit-daemonset",
  validator: "nvidia-operator-validator",
  devicePlugin: "nvidia-device-plugin-daemonset",
  dcgm: "nvidia-dcgm",
  exporter: "nvidia-dcgm-exporter",
  gfd: "gpu-feature-discovery",
  plugin: "nvidia-dra-driver-kubelet-plugin",
  draDcgm: "nvidia-dcgm-dra",
  draExporter: "nvidia-dcgm-exporter-dra",
  draValidator: "nvidia-dra-validator",
};
export type Part = keyof typeof names;

export function counters(want: number, available = want, current = want, updated = current) {
  return {
    status: {
      observedGeneration: 1,
      desiredNumberScheduled: want,
      currentNumberScheduled: current,
      updatedNumberScheduled: updated,
      numberAvailable: available,
    },
  };
}

function podSpec(part: Part) {
  if (part === "plugin") return { containers: [{ name: "gpus" }, { name: "compute-domains" }] };
  return part.startsWith("dra") ? { resourceClaims: [{ name: "gpus" }] } : {};
}

export function daemonSet(part: Part, ...patches: object[]) {
  const spec = { template: { spec: podSpec(part) } };
  return object("apps/v1", "DaemonSet", names[part], inOperatorNamespace, { spec }, counters(1), ...patches);
}

/** Named `driver-gpu-1`, and so on. */
export function operand(part: Part, nodeName: string, ...patches: object[]) {
  const matchFields = [{ key: "metadata.name", operator: "In", values: [nodeName] }];
  const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchFields }] } };
  const spec = { nodeName, affinity: { nodeAffinity }, ...podSpec(part) };
  return pod(`${part}-${nodeName}`, inOperatorNamespace, under(daemonSet(part)), { spec }, ...patches);
}

export function setsOf(owner: KubeObject, parts: Partial<Record<Part, object>>) {
  return Object.entries(parts).map(([part, patch]) => daemonSet(part as Part, under(owner), patch));
}

/** A patch for a pod that has finished the init containers before the last named, and runs that one. */
export function heldIn(...steps: string[]) {
  const initContainerStatuses = steps.map((name, at) => ({
    name,
    state: at < steps.length - 1 ? { terminated: { exitCode: 0 } } : { running: { startedAt: ago(300) } },
  }));
  return merge(unready({ state: { waiting: { reason: "PodInitializing" } } }), { status: { initContainerStatuses } });
}

export function waiting(reason: string) {
  return unready({ state: { waiting: { reason } } });
}
