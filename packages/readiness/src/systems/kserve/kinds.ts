import type { V1Container, V1PodSpec } from "@kubernetes/client-node";
import { defineKind } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import type { Condition, CustomObject } from "../../kubernetes/kinds.js";

function kserve(kind: string, versions: Resource["versions"], ...shortNames: string[]): Resource {
  return { group: "serving.kserve.io", kind, plural: `${kind.toLowerCase()}s`, shortNames, versions, namespaced: true };
}

interface ComponentSpec {
  minReplicas?: number;
  containers?: V1Container[];
}

interface PredictorSpec extends ComponentSpec {
  name?: string;
  model?: Partial<V1Container> & { runtime?: string; runtimeVersion?: string; storageUri?: string };
  workerSpec?: Partial<V1PodSpec>;
}

interface InferenceServiceSpec {
  predictor?: PredictorSpec;
  canary?: { predictor?: PredictorSpec }[];
  transformer?: ComponentSpec;
  explainer?: ComponentSpec;
}

interface InferenceServiceStatus {
  conditions?: Condition[];
  deploymentMode?: string;
  servingRuntimeName?: string;
  clusterServingRuntimeName?: string;
  modelStatus?: { transitionStatus?: string; lastFailureInfo?: { reason?: string; message?: string } };
}

export const InferenceService = defineKind<CustomObject<InferenceServiceSpec, InferenceServiceStatus>>(
  kserve("InferenceService", ["v1beta1"], "isvc"),
);

type Runtime = CustomObject<{ disabled?: boolean }, never>;

export const ServingRuntime = defineKind<Runtime>(kserve("ServingRuntime", ["v1alpha1"]));
export const ClusterServingRuntime = defineKind<Runtime>({
  ...kserve("ClusterServingRuntime", ["v1alpha1"]),
  namespaced: false,
});

interface Reference {
  name?: string;
  namespace?: string;
}

interface WorkloadSpec {
  replicas?: number;
  worker?: Partial<V1PodSpec>;
}

interface LLMInferenceServiceSpec extends WorkloadSpec {
  prefill?: WorkloadSpec;
  router?: {
    gateway?: { refs?: Reference[] };
    route?: { http?: { refs?: Reference[] } };
    scheduler?: { pool?: { ref?: Reference } };
  };
}

interface LLMInferenceServiceStatus {
  observedGeneration?: number;
  conditions?: Condition[];
  workloads?: Partial<Record<"primary" | "prefill" | "scheduler", { kind?: string; name?: string }>>;
}

export const LLMInferenceService = defineKind<CustomObject<LLMInferenceServiceSpec, LLMInferenceServiceStatus>>(
  kserve("LLMInferenceService", ["v1alpha2", "v1alpha1"], "llmisvc"),
);

/** Rules never read it. Preflight does, on request. */
export const llmConfigs: Resource = kserve("LLMInferenceServiceConfig", ["v1alpha2", "v1alpha1"]);

export const mainContainer = "kserve-container";
export const kserveStopAnnotation = "serving.kserve.io/stop";
export const kserveModeAnnotation = "serving.kserve.io/deploymentMode";
/** On the workloads and pods of an InferenceService. */
export const kserveServiceLabel = "serving.kserve.io/inferenceservice";

/** It was called Serverless before KServe 0.16. */
export function isKnativeMode(mode: string | undefined): boolean {
  return mode === "Knative" || mode === "Serverless";
}
