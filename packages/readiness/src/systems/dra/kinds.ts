import { defineKind } from "@muster/predicates";
import type { CustomObject } from "../../kubernetes/kinds.js";

export interface ComputeDomainSpec {
  /** Deprecated, but drivers up to v25.8.1 require it. */
  numNodes?: number;
  channel?: { resourceClaimTemplate: { name: string }; allocationMode?: "Single" | "All" };
}

export interface ComputeDomainStatus {
  status?: "Ready" | "NotReady";
  nodes?: { name: string; ipAddress?: string; cliqueID?: string; index?: number; status?: "Ready" | "NotReady" }[];
}

export const ComputeDomain = defineKind<CustomObject<ComputeDomainSpec, ComputeDomainStatus>>({
  group: "resource.nvidia.com",
  kind: "ComputeDomain",
  plural: "computedomains",
  versions: ["v1beta1"],
  namespaced: true,
});

/** Holds a domain's uid. It is the only tie between a domain and the driver's objects, and it crosses namespaces. */
export const domainLabel = "resource.nvidia.com/computeDomain";
