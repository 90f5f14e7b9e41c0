import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

/** The two versions have different shapes. These types hold the fields of both; an object has those of one. */
function dynamo(kind: string, shortName: string): Resource {
  const plural = `${kind.toLowerCase()}s`;
  return {
    group: "nvidia.com",
    kind,
    plural,
    shortNames: [shortName],
    versions: ["v1alpha1", "v1beta1"],
    namespaced: true,
  };
}

interface Extras {
  gpuMemoryService?: { enabled?: boolean; mode?: string };
  checkpoint?: { enabled?: boolean; startupPolicy?: string };
}

interface ComponentSpec extends Extras {
  name?: string;
  componentType?: string;
  type?: string;
  replicas?: number;
  multinode?: { nodeCount?: number };
  autoscaling?: { enabled?: boolean };
  extraPodSpec?: { mainContainer?: { image?: string } };
  globalDynamoNamespace?: boolean;
  experimental?: Extras;
}

export interface ReplicaEntry {
  componentKind: string;
  componentName?: string;
  componentNames?: string[];
  replicas: number;
  updatedReplicas: number;
  readyReplicas?: number;
  availableReplicas?: number;
  scheduledReplicas?: number;
  runtimeNamespace?: string;
}

interface GraphStatus {
  state?: string;
  observedGeneration?: number;
  conditions?: Condition[];
  services?: Record<string, ReplicaEntry>;
  components?: Record<string, ReplicaEntry>;
  rollingUpdate?: { phase?: string; startTime?: string };
  checkpoints?: Record<string, { checkpointName?: string; ready?: boolean }>;
}

export const DynamoGraphDeployment = defineKind<
  CustomObject<{ services?: Record<string, ComponentSpec>; components?: ComponentSpec[] }, GraphStatus>
>(dynamo("DynamoGraphDeployment", "dgd"));

export const DynamoComponentDeployment = defineKind<
  CustomObject<
    ComponentSpec,
    { observedGeneration?: number; conditions?: Condition[]; service?: ReplicaEntry; component?: ReplicaEntry }
  >
>(dynamo("DynamoComponentDeployment", "dcd"));
