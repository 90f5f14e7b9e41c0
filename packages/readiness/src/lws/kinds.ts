import type { V1PodTemplateSpec } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Condition, CustomObject } from "../kubernetes/kinds.js";

interface LeaderWorkerSetSpec {
  replicas?: number;
  startupPolicy?: string;
  leaderWorkerTemplate?: { size?: number; leaderTemplate?: V1PodTemplateSpec; workerTemplate?: V1PodTemplateSpec };
  rolloutStrategy?: { rollingUpdateConfiguration?: { partition?: number; maxSurge?: number | string } };
}

interface LeaderWorkerSetStatus {
  observedGeneration?: number;
  replicas?: number;
  readyReplicas?: number;
  updatedReplicas?: number;
  conditions?: Condition[];
}

export const LeaderWorkerSet = defineKind<CustomObject<LeaderWorkerSetSpec, LeaderWorkerSetStatus>>({
  group: "leaderworkerset.x-k8s.io",
  kind: "LeaderWorkerSet",
  plural: "leaderworkersets",
  shortNames: ["lws"],
  versions: ["v1"],
  namespaced: true,
});
