// Nodes with GPUs, and pods that hold them or wait for them.
import type { KubeObject } from "@muster/predicates";
import { ago, judged, node, object, pod, under, unschedulable } from "./build.js";

export const gpu = "nvidia.com/gpu";
export const clusterScoped = { metadata: { namespace: null } };

export function nodeWith(name: string, gpus: number, ...patches: object[]) {
  const amounts = { cpu: "64", memory: "256Gi", pods: "110", ...(gpus > 0 && { [gpu]: String(gpus) }) };
  return node(name, { status: { allocatable: amounts, capacity: amounts } }, ...patches);
}

export function asking(gpus: number, more: object = {}) {
  return { spec: { containers: [{ name: "main", resources: { limits: { [gpu]: String(gpus), ...more } } }] } };
}

export function holder(name: string, nodeName: string, gpus: number, ...patches: object[]) {
  return pod(name, asking(gpus), { spec: { nodeName } }, ...patches);
}

export const tooFewGpus = `0/1 nodes are available: 1 Insufficient ${gpu}.`;

export function pending(gpus: number, ...patches: object[]) {
  return pod("new", asking(gpus), unschedulable(tooFewGpus), ...patches);
}

export const justCreated = { metadata: { creationTimestamp: ago(60) } };

/** The worst cause on one line, such as `Pod/new failing NeverFits`, and its message. */
export function causeOf(target: KubeObject, ...others: KubeObject[]) {
  const { ref, state, reason, waitsForCapacity, message } = judged(target, ...others).rootCauses[0]!;
  return [`${ref.kind}/${ref.name} ${state} ${reason}${waitsForCapacity ? " waits" : ""}`, message];
}

const volcano = "scheduling.volcano.sh/v1beta1";

export const vcjob = object("batch.volcano.sh/v1alpha1", "Job", "train", {
  spec: { minAvailable: 2, tasks: [{ replicas: 2, template: asking(8) }] },
  status: { state: { phase: "Pending" } },
});

export const volcanoGroup = object(volcano, "PodGroup", "train", under(vcjob), {
  spec: { queue: "team", minResources: { [gpu]: "16" } },
  status: { phase: "Pending" },
});

export function volcanoQueue(name: string, gpus: number, ...patches: object[]) {
  const fields = { spec: { capability: { [gpu]: gpus } }, status: { state: "Open" } };
  return object(volcano, "Queue", name, clusterScoped, fields, ...patches);
}

export const inVolcanoGroup = { metadata: { annotations: { "scheduling.k8s.io/group-name": "train" } } };

export const volcanoScene = [vcjob, volcanoGroup, volcanoQueue("team", 8), pending(8, inVolcanoGroup, under(vcjob))];
