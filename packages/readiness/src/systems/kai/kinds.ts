import { defineKind } from "@muster/predicates";
import type { CustomObject } from "../../kubernetes/kinds.js";

const group = "scheduling.run.ai";

interface SchedulingCondition {
  type: string;
  status?: string;
  nodePool?: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
  reasons?: { reason?: string; message?: string; details?: { queueDetails?: { name?: string } } }[];
}

/** -1 is no bound. CPU is in millicores and memory in megabytes. */
interface Share {
  quota?: number;
  limit?: number;
}

interface QueueSpec {
  displayName?: string;
  parentQueue?: string;
  resources?: { gpu?: Share; cpu?: Share; memory?: Share };
}

export const KaiPodGroup = defineKind<
  CustomObject<{ queue?: string; minMember?: number }, { schedulingConditions?: SchedulingCondition[] }>
>({ group, kind: "PodGroup", plural: "podgroups", namespaced: true, versions: ["v2alpha2"] });

export const KaiQueue = defineKind<CustomObject<QueueSpec, { allocated?: Record<string, number | string> }>>({
  group,
  kind: "Queue",
  plural: "queues",
  namespaced: false,
  versions: ["v2"],
});

export const kaiGroupAnnotation = "pod-group-name";
export const kaiQueueLabel = "kai.scheduler/queue";
export const kaiNodePoolLabel = "kai.scheduler/node-pool";
export const kaiSubGroupLabel = "kai.scheduler/subgroup-name";
