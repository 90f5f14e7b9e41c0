import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

function gpuOperator(kind: string, plural: string, version: string, ...shortNames: string[]): Resource {
  return { group: "nvidia.com", kind, plural, shortNames, versions: [version], namespaced: false };
}

interface Switch {
  enabled?: boolean;
}

interface Image {
  repository?: string;
  image?: string;
  version?: string;
}

type OperandSpec = Switch & Image;

interface OperatorStatus {
  state?: string;
  namespace?: string;
  conditions?: Condition[];
}

export const GPUCluster = defineKind<
  CustomObject<
    { draDriver?: Image & { computeDomains?: Switch }; dcgm?: OperandSpec; dcgmExporter?: OperandSpec },
    OperatorStatus
  >
>(gpuOperator("GPUCluster", "gpuclusters", "v1alpha1", "gc"));

interface PolicySpec {
  driver?: OperandSpec & { useNvidiaDriverCRD?: boolean; manager?: Image };
  gds?: OperandSpec;
  gdrcopy?: OperandSpec;
  toolkit?: OperandSpec;
  validator?: Image;
  devicePlugin?: OperandSpec;
  dcgm?: OperandSpec;
  dcgmExporter?: OperandSpec;
  gfd?: OperandSpec;
  migManager?: OperandSpec;
  nodeStatusExporter?: OperandSpec;
  sandboxWorkloads?: Switch & { mode?: string };
  vgpuManager?: OperandSpec;
  vgpuDeviceManager?: OperandSpec;
  vfioManager?: OperandSpec;
  sandboxDevicePlugin?: OperandSpec;
  kataSandboxDevicePlugin?: OperandSpec;
  kataManager?: OperandSpec;
  ccManager?: OperandSpec;
}

export const ClusterPolicy = defineKind<CustomObject<PolicySpec, OperatorStatus>>(
  gpuOperator("ClusterPolicy", "clusterpolicies", "v1"),
);

interface DriverSpec extends Image {
  default?: boolean;
  nodeSelector?: Record<string, string>;
  manager?: Image;
  gds?: OperandSpec;
  gdrcopy?: OperandSpec;
}

export const NVIDIADriver = defineKind<CustomObject<DriverSpec, OperatorStatus>>(
  gpuOperator("NVIDIADriver", "nvidiadrivers", "v1alpha1", "nvd", "nvdriver", "nvdrivers"),
);
