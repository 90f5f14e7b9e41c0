// What has become of the last edit of an InferenceService.
import { compareTimes, failing, latestWarning, plural, progressing, suspended } from "../../authoring.js";
import type { Finding, Occurrence, ReadinessView } from "../../authoring.js";
import type { Applied } from "./applied-spec.js";
import { checkKServe } from "./parts.js";
import { frozenAnnotation } from "./service-fields.js";
import type { ServiceInput } from "./service-fields.js";
import { described } from "./status.js";
import type { Reported } from "./status.js";

/** KServe keeps `InvalidSpec` until the service is ready, but reports on the predictor only for a spec that it accepts. */
export function wasCorrected(service: ServiceInput, view: ReadinessView): boolean {
  const { PredictorReady } = service.status.conditions;
  const error = latestWarning(view, service, ["InternalError"]);
  return error !== undefined && PredictorReady?.reason !== undefined && !isAbout(PredictorReady, error);
}

/** What KServe said when it last failed, unless the service was edited or reported on since. */
export function latestError(service: ServiceInput, { editedAt }: Applied, view: ReadinessView): string | undefined {
  const error = latestWarning(view, service, ["InternalError"]);
  if (!error || compareTimes(error.at, editedAt) < 0) return undefined;
  return isAbout(service.status.conditions.PredictorReady, error) ? error.message : undefined;
}

function isAbout(condition: Reported, error: Occurrence): boolean {
  return compareTimes(error.at, condition?.lastTransitionTime) >= 0;
}

/** KServe could not write a workload, and the earlier one goes on running. */
export function refused({ status: { conditions } }: ServiceInput): Finding | undefined {
  const types = ["PredictorReady", "TransformerReady", "ExplainerReady"] as const;
  const type = types.find((one) => conditions[one]?.reason === "ReconcileFailed");
  const since = type && conditions[type]?.lastTransitionTime;
  return type && failing("ReconcileFailed", described(type, conditions[type]), { since });
}

export function notApplied(service: ServiceInput, applied: Applied, error: string | undefined): Finding | undefined {
  const { difference, editedAt: since } = applied;
  if (difference === undefined) return undefined;
  const message = `spec not yet applied: ${difference}`;
  if (service.metadata.annotations[frozenAnnotation] === "true" && service.status.conditions.Ready?.status === "True") {
    const advice = `Remove the annotation ${frozenAnnotation}: with it, KServe leaves a ready service alone`;
    return progressing("SpecNotApplied", message, { since, hint: { advice } });
  }
  if (error !== undefined) return failing("SpecNotApplied", `${message}: ${error}`, { since });
  return progressing("SpecNotApplied", message, { since, hint: checkKServe });
}

/** KServe makes a Deployment with one replica, and leaves the rest to an autoscaler. */
export function tooFew({ belowLeast }: Applied): Finding | undefined {
  if (!belowLeast) return undefined;
  const { name, replicas, least } = belowLeast;
  const message = `Deployment/${name} wants ${plural(replicas, "replica")}, and minReplicas is ${least}`;
  if (replicas > 0)
    return progressing("BelowMinReplicas", message, { hint: { advice: "Check that its autoscaler exists and acts" } });
  const advice = "Scale the Deployment up: a HorizontalPodAutoscaler leaves one at zero alone";
  return suspended("BelowMinReplicas", message, { hint: { advice } });
}
