import type { V1PodTemplateSpec } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

interface LeaderWorkerSetSpec {
  replicas?: number;
  startupPolicy?: string;
  leaderWorkerTemplate?: {
    size?: number;
    restartPolicy?: string;
    leaderTemplate?: V1PodTemplateSpec;
    workerTemplate?: V1PodTemplateSpec;
  };
  rolloutStrategy?: {
    rollingUpdateConfiguration?: { partition?: number; maxSurge?: number | string; maxUnavailable?: number | string };
  };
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

export const nameLabel = "leaderworkerset.sigs.k8s.io/name";
export const groupIndexLabel = "leaderworkerset.sigs.k8s.io/group-index";
export const revisionLabel = "leaderworkerset.sigs.k8s.io/template-revision-hash";
export const sizeAnnotation = "leaderworkerset.sigs.k8s.io/size";
export const exclusiveTopologyAnnotation = "leaderworkerset.sigs.k8s.io/exclusive-topology";
