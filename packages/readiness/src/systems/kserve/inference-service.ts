import { byType, optional } from "@muster/predicates";
import { failing, joined, judge, latestWarning, progressing, quoted, replicas } from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Verdict } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { HTTPRoute, Service } from "../gateway/kinds.js";
import { KnativeService } from "../knative/kinds.js";
import { componentsOf, runningRevisions, servingOf, withHeadAsVictim } from "./components.js";
import type { Role } from "./components.js";
import { InferenceService, isKnativeMode, kserveModeAnnotation, kserveStopAnnotation } from "./kinds.js";
import { absentWorkload, byParts, optionalChildren } from "./parts.js";
import type { Part } from "./parts.js";
import { withPodWarnings } from "./pods.js";
import { unusableRuntime } from "./runtimes.js";
import { byReadyCondition, conditionFields, described, isStop, reasonOr, stopped, withClaim } from "./status.js";

// `observedGeneration` is left out: KServe copies it from a child.
const serviceFields = InferenceService.select({
  metadata: { annotations: { [kserveStopAnnotation]: String, [kserveModeAnnotation]: String } },
  spec: {
    predictor: { name: String, minReplicas: Number, model: { runtime: String }, workerSpec: optional({}) },
    transformer: optional({}),
    explainer: optional({}),
  },
  status: {
    deploymentMode: String,
    conditions: byType({ Ready: conditionFields, PredictorReady: conditionFields, IngressReady: conditionFields }),
    modelStatus: { transitionStatus: String, lastFailureInfo: { reason: String, message: String } },
  },
});
type ServiceInput = Judged<typeof serviceFields>;

export const inferenceServiceJudge = judge(
  serviceFields,
  (service, view) => {
    const { metadata, spec, status } = service;
    const { Ready } = status.conditions;
    const least = spec.predictor.minReplicas ?? 1;
    if (isStop(metadata.annotations[kserveStopAnnotation]))
      return { ...stopped, serving: servingOf(componentsOf(view), 0) ?? replicas(0, 0, false) };
    const mode = status.deploymentMode ?? metadata.annotations[kserveModeAnnotation];
    // ModelMesh loads its models into pods that many services share.
    if (mode === "ModelMesh") return invalidSpec(service, view) ?? byReadyCondition(Ready);

    const { parts, seesAll } = partsOf(service, mode, view);
    const serving = servingOf(parts, least);
    const finding =
      invalidSpec(service, view) ??
      byParts({ parts, wayIn: wayInto(parts, view), complaint: complaintOf(service, seesAll), serving, Ready });
    return { ...withPodWarnings(withClaim(finding, Ready), service, view), serving };
  },
  { topLevel: true, judgesPods: true },
);

/** KServe then leaves `Ready` as it was, and the workloads too. */
function invalidSpec({ metadata, spec, status }: ServiceInput, view: ReadinessView): Finding | undefined {
  const { PredictorReady } = status.conditions;
  const { reason = "", lastTransitionTime: since } = PredictorReady ?? {};
  if (PredictorReady?.status === "False" && ["InvalidGPUAllocation", "InvalidWorkerSpecNotSet"].includes(reason))
    return failing(reason, described("PredictorReady", PredictorReady), { since });

  const { transitionStatus, lastFailureInfo: failure } = status.modelStatus;
  if (transitionStatus !== "InvalidSpec") return undefined;
  const { runtime } = spec.predictor.model;
  const said = joined(": ", quoted(failure.reason) || transitionStatus, quoted(failure.message));
  const cause = runtime === undefined ? undefined : unusableRuntime(runtime, metadata.namespace, view);
  const message = runtime === undefined ? said : `${said} (runtime ${quoted(runtime)})`;
  return failing(reasonOr(transitionStatus, failure.reason), message, { blockers: cause && [cause] });
}

interface Parts {
  /** With a verdict for each component that should exist and does not. */
  readonly parts: readonly Part<Role>[];
  /** False if it runs on Knative, whose kinds are left out. */
  readonly seesAll: boolean;
}

function partsOf(service: ServiceInput, mode: string | undefined, view: ReadinessView): Parts {
  const found = componentsOf(view);
  const seesKnative = view.coverage(KnativeService).state !== "omitted";
  const revisions = found.length === 0 && !seesKnative ? runningRevisions(service, view) : [];
  const isKnative =
    mode === undefined
      ? revisions.length > 0 || found.some(({ verdict }) => verdict.ref.kind === KnativeService.kind)
      : isKnativeMode(mode);
  if (isKnative && !seesKnative) return { parts: revisions, seesAll: false };

  const { metadata, spec } = service;
  const predictor = joined("-", metadata.name, spec.predictor.name, "predictor");
  const wanted: readonly (readonly [Role, string | undefined])[] = [
    ["predictor", predictor],
    ["worker", spec.predictor.workerSpec && `${predictor}-worker`],
    ["transformer", spec.transformer && `${metadata.name}-transformer`],
    ["explainer", spec.explainer && `${metadata.name}-explainer`],
  ];
  const absent = wanted.flatMap(([role, name]) => {
    if (name === undefined || found.some((part) => part.role === role)) return [];
    const error = latestWarning(view, service, ["InternalError"])?.message;
    return [
      { role, verdict: absentWorkload(service, { kind: isKnative ? KnativeService : Deployment, name }, error, view) },
    ];
  });
  return { parts: withHeadAsVictim([...found, ...absent]), seesAll: true };
}

/** Without routes, callers reach each Deployment through the Service of its name. */
function wayInto(parts: readonly Part<Role>[], view: ReadinessView): Verdict[] {
  const routes = optionalChildren(HTTPRoute, view);
  if (routes.length > 0) return routes;
  return parts
    .filter(({ role, verdict }) => role !== "worker" && verdict.ref.kind === Deployment.kind)
    .flatMap(({ verdict }) => view.verdict(Service, verdict.ref.name) ?? [])
    .filter(({ state }) => state !== "unknown");
}

function complaintOf({ status }: ServiceInput, seesAll: boolean): Finding | undefined {
  const { Ready, PredictorReady, IngressReady } = status.conditions;
  // Deployments alone cannot tell a Revision that failed from one that is idle.
  if (!seesAll && Ready?.status !== "True")
    return byReadyCondition(PredictorReady?.status === "False" ? PredictorReady : Ready);
  if (IngressReady?.status !== "False") return undefined;
  const details = { since: IngressReady.lastTransitionTime };
  return progressing("IngressNotReady", described("IngressReady", IngressReady), details);
}
