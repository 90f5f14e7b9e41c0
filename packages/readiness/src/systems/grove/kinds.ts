import type { V1PodSpec } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

function grove(kind: string, shortName: string): Resource {
  const plural = `${kind.toLowerCase()}s`;
  return { group: "grove.io", kind, plural, shortNames: [shortName], versions: ["v1alpha1"], namespaced: true };
}

interface GroveStatus {
  observedGeneration?: number;
  replicas?: number;
  updatedReplicas?: number;
  conditions?: Condition[];
  /** Only a set's has `currentlyUpdating`. */
  updateProgress?: { updateStartedAt?: string; updateEndedAt?: string; currentlyUpdating?: { replicaIndex: number }[] };
  /** Before alpha.7. */
  rollingUpdateProgress?: {
    updateStartedAt?: string;
    updateEndedAt?: string;
    currentlyUpdating?: { replicaIndex: number };
  };
  lastErrors?: { code: string; description: string; observedAt: string }[];
}

interface CliqueSpec {
  replicas?: number;
  minAvailable?: number;
  roleName?: string;
  startsAfter?: string[];
  podSpec?: V1PodSpec;
}

interface GroupSpec {
  replicas?: number;
  minAvailable?: number;
  cliqueNames?: string[];
}

interface SetSpec {
  replicas?: number;
  updateStrategy?: { type?: "RollingRecreate" | "OnDelete" };
  template?: {
    cliques?: { name: string; annotations?: Record<string, string>; spec: CliqueSpec }[];
    podCliqueScalingGroups?: (GroupSpec & { name: string; annotations?: Record<string, string> })[];
  };
}

export const PodCliqueSet = defineKind<CustomObject<SetSpec, GroveStatus & { availableReplicas?: number }>>(
  grove("PodCliqueSet", "pcs"),
);

export const PodCliqueScalingGroup = defineKind<
  CustomObject<GroupSpec, GroveStatus & { availableReplicas?: number; scheduledReplicas?: number }>
>(grove("PodCliqueScalingGroup", "pcsg"));

export const PodClique = defineKind<
  CustomObject<
    CliqueSpec,
    GroveStatus & { readyReplicas?: number; scheduledReplicas?: number; scheduleGatedReplicas?: number }
  >
>(grove("PodClique", "pclq"));

interface GangSpec {
  podgroups?: { name: string; minReplicas: number; podReferences: { namespace: string; name: string }[] }[];
}

export const PodGang = defineKind<CustomObject<GangSpec, { conditions?: Condition[] }>>({
  ...grove("PodGang", "pg"),
  group: "scheduler.grove.io",
});
