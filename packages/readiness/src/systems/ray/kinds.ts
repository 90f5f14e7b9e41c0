import type { V1PodTemplateSpec } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

interface RayWorkerGroup {
  groupName?: string;
  replicas?: number;
  minReplicas?: number;
  maxReplicas?: number;
  numOfHosts?: number;
  suspend?: boolean;
  template?: V1PodTemplateSpec;
}

interface RayClusterSpec {
  suspend?: boolean;
  enableInTreeAutoscaling?: boolean;
  upgradeStrategy?: { type?: string };
  gcsFaultToleranceOptions?: object;
  headGroupSpec?: { template?: V1PodTemplateSpec };
  workerGroupSpecs?: RayWorkerGroup[];
}

interface RayClusterStatus {
  observedGeneration?: number;
  state?: string;
  conditions?: Condition[];
}

interface ServeStatus {
  status?: string;
  message?: string;
}

interface RayServiceSlot {
  rayClusterName?: string;
  applicationStatuses?: Record<string, ServeStatus & { serveDeploymentStatuses?: Record<string, ServeStatus> }>;
}

interface RayServiceSpec {
  suspend?: boolean;
  upgradeStrategy?: { type?: string };
  rayClusterConfig?: RayClusterSpec;
}

interface RayServiceStatus {
  observedGeneration?: number;
  serviceStatus?: string;
  conditions?: Condition[];
  activeServiceStatus?: RayServiceSlot;
  pendingServiceStatus?: RayServiceSlot;
}

function ray(kind: string, plural: string): Resource {
  return { group: "ray.io", kind, plural, versions: ["v1"], namespaced: true };
}

export const RayCluster = defineKind<CustomObject<RayClusterSpec, RayClusterStatus>>(ray("RayCluster", "rayclusters"));
export const RayService = defineKind<CustomObject<RayServiceSpec, RayServiceStatus>>(ray("RayService", "rayservices"));

export const nodeTypeLabel = "ray.io/node-type";
export const groupLabel = "ray.io/group";
export const serveLabel = "ray.io/serve";

export const checkKubeRay = { advice: "Check that the KubeRay operator runs, and read its log" };
