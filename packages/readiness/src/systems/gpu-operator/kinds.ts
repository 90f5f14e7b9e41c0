import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

function gpuOperator(kind: string, plural: string, version: string, ...shortNames: string[]): Resource {
  return { group: "nvidia.com", kind, plural, shortNames, versions: [version], namespaced: false };
}

interface Switch {
  enabled?: boolean;
}

interface OperatorStatus {
  state?: string;
  namespace?: string;
  conditions?: Condition[];
}

export const GPUCluster = defineKind<
  CustomObject<{ draDriver?: { computeDomains?: Switch }; dcgm?: Switch; dcgmExporter?: Switch }, OperatorStatus>
>(gpuOperator("GPUCluster", "gpuclusters", "v1alpha1", "gc"));

interface PolicySpec {
  driver?: Switch & { useNvidiaDriverCRD?: boolean };
  toolkit?: Switch;
  devicePlugin?: Switch;
  dcgm?: Switch;
  dcgmExporter?: Switch;
  gfd?: Switch;
  migManager?: Switch;
  nodeStatusExporter?: Switch;
  sandboxWorkloads?: Switch;
}

export const ClusterPolicy = defineKind<CustomObject<PolicySpec, OperatorStatus>>(
  gpuOperator("ClusterPolicy", "clusterpolicies", "v1"),
);

export const NVIDIADriver = defineKind<
  CustomObject<{ default?: boolean; nodeSelector?: Record<string, string> }, OperatorStatus>
>(gpuOperator("NVIDIADriver", "nvidiadrivers", "v1alpha1", "nvd", "nvdriver", "nvdrivers"));
