import type {
  V1LabelSelector,
  V1PodTemplateSpec,
  V1PriorityClass,
  V1Taint,
  V1Toleration,
} from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

/** These types hold the fields of both versions; an object has those of one. */
function kueue(kind: string, plural: string, namespaced: boolean, ...shortNames: string[]): Resource {
  return { group: "kueue.x-k8s.io", kind, plural, namespaced, shortNames, versions: ["v1beta2", "v1beta1"] };
}

interface WorkloadSpec {
  active?: boolean;
  queueName?: string;
  podSets?: { name: string; count?: number; template: V1PodTemplateSpec }[];
  priority?: number;
  priorityClassRef?: { group: string; kind: string; name: string };
  /** v1beta1. */
  priorityClassName?: string;
  /** v1beta1. */
  priorityClassSource?: string;
}

interface WorkloadStatus {
  conditions?: Condition[];
  admission?: { clusterQueue: string; podSetAssignments?: { resourceUsage?: Record<string, number | string> }[] };
  admissionChecks?: { name: string; state: string; message: string; lastTransitionTime: string }[];
}

interface ResourceQuota {
  name: string;
  nominalQuota: number | string;
  borrowingLimit?: number | string;
  lendingLimit?: number | string;
}

interface ClusterQueueStatus extends Conditions {
  pendingWorkloads?: number;
  flavorsReservation?: {
    name: string;
    resources: { name: string; total?: number | string; borrowed?: number | string }[];
  }[];
}

interface FlavorSpec {
  nodeLabels?: Record<string, string>;
  nodeTaints?: V1Taint[];
  tolerations?: V1Toleration[];
}

interface ClusterQueueSpec {
  namespaceSelector?: V1LabelSelector;
  queueingStrategy?: string;
  stopPolicy?: string;
  cohortName?: string;
  /** v1beta1. */
  cohort?: string;
  resourceGroups?: {
    coveredResources: string[];
    flavors: { name: string; resources: ResourceQuota[] }[];
  }[];
  admissionChecksStrategy?: { admissionChecks?: { name: string }[] };
  /** v1beta1. */
  admissionChecks?: string[];
}

interface Conditions {
  conditions?: Condition[];
}

export const Workload = defineKind<CustomObject<WorkloadSpec, WorkloadStatus>>(
  kueue("Workload", "workloads", true, "kwl", "kueueworkload", "kueueworkloads"),
);
export const LocalQueue = defineKind<CustomObject<{ clusterQueue?: string; stopPolicy?: string }, Conditions>>(
  kueue("LocalQueue", "localqueues", true, "lq", "queue", "queues"),
);
export const ClusterQueue = defineKind<CustomObject<ClusterQueueSpec, ClusterQueueStatus>>(
  kueue("ClusterQueue", "clusterqueues", false, "cq"),
);
export const AdmissionCheck = defineKind<CustomObject<{ controllerName?: string }, Conditions>>(
  kueue("AdmissionCheck", "admissionchecks", false, "ac"),
);
export const ResourceFlavor = defineKind<CustomObject<FlavorSpec, never>>(
  kueue("ResourceFlavor", "resourceflavors", false, "rf", "flavor", "flavors"),
);
export const WorkloadPriorityClass = defineKind<Pick<V1PriorityClass, "metadata" | "value">>(
  kueue("WorkloadPriorityClass", "workloadpriorityclasses", false, "wpc"),
);
export const PriorityClass = defineKind<V1PriorityClass>({
  group: "scheduling.k8s.io",
  kind: "PriorityClass",
  plural: "priorityclasses",
  shortNames: ["pc"],
  versions: ["v1"],
  namespaced: false,
});

export const admissionGate = "kueue.x-k8s.io/admission";
export const topologyGate = "kueue.x-k8s.io/topology";
export const managedLabel = "kueue.x-k8s.io/managed";
export const queueLabel = "kueue.x-k8s.io/queue-name";
export const priorityClassLabel = "kueue.x-k8s.io/priority-class";
export const gatedByAnnotation = "kueue.x-k8s.io/admission-gated-by";
/** This and the next are annotations from Kueue 0.18, and labels before. */
export const groupNameKey = "kueue.x-k8s.io/pod-group-name";
export const prebuiltNameKey = "kueue.x-k8s.io/prebuilt-workload-name";
export const originLabel = "kueue.x-k8s.io/multikueue-origin";
export const originUidAnnotation = "kueue.x-k8s.io/multikueue-origin-uid";
