import { byType, optional } from "@muster/predicates";
import type { Judged } from "../../authoring.js";
import { InferenceService, kserveModeAnnotation, kserveStopAnnotation } from "./kinds.js";
import { conditionFields } from "./status.js";

export const frozenAnnotation = "serving.kserve.io/disable-auto-update";

// `observedGeneration` is left out: KServe copies it from a child.
export const serviceFields = InferenceService.select({
  metadata: {
    annotations: { [kserveStopAnnotation]: String, [kserveModeAnnotation]: String, [frozenAnnotation]: String },
  },
  spec: {
    predictor: { name: String, minReplicas: Number, model: { runtime: String }, workerSpec: optional({}) },
    canary: [{ predictor: { name: String } }],
    transformer: optional({}),
    explainer: optional({}),
  },
  status: {
    deploymentMode: String,
    conditions: byType({
      Ready: conditionFields,
      PredictorReady: conditionFields,
      TransformerReady: conditionFields,
      ExplainerReady: conditionFields,
      IngressReady: conditionFields,
    }),
    modelStatus: { transitionStatus: String, lastFailureInfo: { reason: String, message: String } },
  },
});
export type ServiceInput = Judged<typeof serviceFields>;
