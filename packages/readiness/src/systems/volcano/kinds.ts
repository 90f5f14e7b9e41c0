import type { V1PodTemplateSpec } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

const scheduling = { group: "scheduling.volcano.sh", versions: ["v1beta1"] } as const;

type Quantities = Record<string, number | string>;

export const VolcanoPodGroup = defineKind<
  CustomObject<
    { queue?: string; minMember?: number; minResources?: Quantities },
    { phase?: string; conditions?: Condition[] }
  >
>({ ...scheduling, kind: "PodGroup", plural: "podgroups", namespaced: true });

export const VolcanoQueue = defineKind<
  CustomObject<{ parent?: string; capability?: Quantities }, { state?: string; allocated?: Quantities }>
>({ ...scheduling, kind: "Queue", plural: "queues", namespaced: false });

interface JobSpec {
  queue?: string;
  minAvailable?: number;
  tasks?: { name?: string; replicas?: number; template?: V1PodTemplateSpec }[];
}

interface JobStatus {
  running?: number;
  state?: { phase?: string; reason?: string; message?: string; lastTransitionTime?: string };
}

export const VolcanoJob = defineKind<CustomObject<JobSpec, JobStatus>>({
  group: "batch.volcano.sh",
  kind: "Job",
  plural: "jobs",
  shortNames: ["vcjob", "vj"],
  namespaced: true,
  versions: ["v1alpha1"],
});

export const volcanoGroupAnnotation = "scheduling.k8s.io/group-name";
