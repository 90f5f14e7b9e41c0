import type { V1PodSpec, V1PodTemplateSpec } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

function knative(kind: string, ...shortNames: string[]): Resource {
  const plural = `${kind.toLowerCase()}s`;
  return { group: "serving.knative.dev", kind, plural, shortNames, versions: ["v1"], namespaced: true };
}

interface Status {
  observedGeneration?: number;
  conditions?: Condition[];
  latestCreatedRevisionName?: string;
  traffic?: { revisionName?: string; percent?: number }[];
}

type Templated = CustomObject<{ template?: V1PodTemplateSpec }, Status>;

export const KnativeService = defineKind<Templated>(knative("Service", "ksvc", "kservice"));
export const KnativeConfiguration = defineKind<Templated>(knative("Configuration", "config", "cfg"));
export const KnativeRevision = defineKind<CustomObject<V1PodSpec, Status>>(knative("Revision", "rev"));
export const KnativeRoute = defineKind<CustomObject<object, Status>>(knative("Route", "rt"));

export const knativeConfigurationLabel = "serving.knative.dev/configuration";
export const knativeRevisionLabel = "serving.knative.dev/revision";
