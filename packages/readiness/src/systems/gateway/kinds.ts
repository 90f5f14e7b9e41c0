import type { V1Service } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

export const Service = defineKind<V1Service>({
  group: "",
  kind: "Service",
  plural: "services",
  shortNames: ["svc"],
  versions: ["v1"],
  namespaced: true,
});

function gatewayApi(kind: string, plural: string, ...shortNames: string[]): Resource {
  const group = "gateway.networking.k8s.io";
  return { group, kind, plural, shortNames, versions: ["v1", "v1beta1"], namespaced: true };
}

interface Reference {
  group?: string;
  kind?: string;
  namespace?: string;
  name?: string;
}

type ParentReference = Reference & { sectionName?: string };

interface ParentStatus {
  parentRef?: ParentReference;
  conditions?: Condition[];
}

export const Gateway = defineKind<CustomObject<{ gatewayClassName?: string }, { conditions?: Condition[] }>>(
  gatewayApi("Gateway", "gateways", "gtw"),
);

interface RouteSpec {
  parentRefs?: ParentReference[];
  rules?: { backendRefs?: (Reference & { weight?: number })[] }[];
}

export const HTTPRoute = defineKind<CustomObject<RouteSpec, { parents?: ParentStatus[] }>>(
  gatewayApi("HTTPRoute", "httproutes"),
);

type Picker = Reference & { failureMode?: string };
type Labels = Record<string, string>;

const pools = { kind: "InferencePool", plural: "inferencepools", namespaced: true } as const;

export const InferencePool = defineKind<
  CustomObject<{ selector?: { matchLabels?: Labels }; endpointPickerRef?: Picker }, { parents?: ParentStatus[] }>
>({ ...pools, group: "inference.networking.k8s.io", versions: ["v1"], shortNames: ["infpool"] });

/** The pool as it was before version 1. A cluster may hold one of the same name in each group. */
export const AlphaInferencePool = defineKind<
  CustomObject<{ selector?: Labels; extensionRef?: Picker }, { parent?: ParentStatus[] }>
>({ ...pools, group: "inference.networking.x-k8s.io", versions: ["v1alpha2"], shortNames: ["xinfpool"] });

/** The reasons of a Service or pool that no ready pod is behind. */
export const podlessReasons = { unready: "NoReadyPods", idle: "ScaledToZero", unmatched: "NoPodsMatch" } as const;

/** The reasons of a route or pool that only passes on what its blockers say. */
export const relayReasons = { backends: "BackendsNotReady", picker: "PickerNotReady" } as const;
