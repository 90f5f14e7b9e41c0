import type { V1ResourceRequirements } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

interface NimServiceSpec {
  image?: { repository?: string; tag?: string };
  replicas?: number;
  inferencePlatform?: string;
  multiNode?: object;
  resources?: V1ResourceRequirements;
  scale?: { enabled?: boolean; hpa?: { minReplicas?: number } };
  storage?: { nimCache?: { name?: string } };
}

interface NimCacheSpec {
  storage?: { hostPath?: string; pvc?: { name?: string; create?: boolean } };
}

interface NimPipelineSpec {
  services?: { name?: string; enabled?: boolean; spec?: NimServiceSpec }[];
}

interface NimStatus {
  state?: string;
  conditions?: Condition[];
}

function nim(kind: string, plural: string): Resource {
  return { group: "apps.nvidia.com", kind, plural, versions: ["v1alpha1"], namespaced: true };
}

export const NIMService = defineKind<CustomObject<NimServiceSpec, NimStatus>>(nim("NIMService", "nimservices"));
export const NIMCache = defineKind<CustomObject<NimCacheSpec, NimStatus>>(nim("NIMCache", "nimcaches"));
export const NIMPipeline = defineKind<CustomObject<NimPipelineSpec, NimStatus>>(nim("NIMPipeline", "nimpipelines"));
