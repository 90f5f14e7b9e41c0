import { basicsOf, defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { AlphaInferencePool, Gateway, HTTPRoute, InferencePool, Service } from "../gateway/kinds.js";
import { KnativeService } from "../knative/kinds.js";
import { LeaderWorkerSet } from "../lws/kinds.js";
import { appliedSpecReads } from "./applied-spec.js";
import { componentsReads } from "./components.js";
import { inferenceServiceJudge } from "./inference-service.js";
import { ClusterServingRuntime, InferenceService, LLMInferenceService, ServingRuntime } from "./kinds.js";
import { llmServiceManifests } from "./llm-manifest.js";
import { llmServiceJudge } from "./llm-service.js";
import { inferenceServiceManifests } from "./manifest.js";
import { podsReads } from "./pods.js";
import { runtimeJudges } from "./runtimes.js";

const ofOthers = [Service, Gateway, HTTPRoute, InferencePool, AlphaInferencePool, KnativeService];

export const kserve: System = defineSystem({
  name: "kserve",
  judges: [inferenceServiceJudge, llmServiceJudge, ...runtimeJudges],
  optionalKinds: [InferenceService, LLMInferenceService, ServingRuntime, ClusterServingRuntime, ...ofOthers],
  manifests: [inferenceServiceManifests, llmServiceManifests],
  reads: [
    appliedSpecReads,
    componentsReads,
    podsReads,
    [...ofOthers, LeaderWorkerSet].map((kind) => basicsOf(kind).common),
  ],
});
