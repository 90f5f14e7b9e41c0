import {
  failing,
  gatherWarnings,
  isReady,
  joined,
  judge,
  justEdited,
  progressing,
  quoted,
  replicas,
} from "../../authoring.js";
import type { Finding, ReadinessView, Verdict } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { HTTPRoute, Service } from "../gateway/kinds.js";
import { KnativeService } from "../knative/kinds.js";
import { appliedOf, predictorName } from "./applied-spec.js";
import { componentsOf, runningRevisions, servingOf, withHeadAsVictim } from "./components.js";
import type { Role } from "./components.js";
import { latestError, notApplied, refused, tooFew, wasCorrected } from "./edits.js";
import { isKnativeMode, kserveModeAnnotation, kserveStopAnnotation } from "./kinds.js";
import { absentWorkload, byParts, optionalChildren } from "./parts.js";
import type { Part } from "./parts.js";
import { withPodWarnings } from "./pods.js";
import { unusableRuntime } from "./runtimes.js";
import { serviceFields } from "./service-fields.js";
import type { ServiceInput } from "./service-fields.js";
import { byReadyCondition, described, isStop, reasonOr, stopped, withClaim } from "./status.js";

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

    const applied = appliedOf(metadata.name, view);
    const error = latestError(service, applied, view);
    const { parts, seesAll, leftOver } = partsOf(service, mode, error, view);
    const serving = servingOf(parts, least);
    const unapplied = refused(service) ?? notApplied(service, applied, error);
    const complaint = unapplied ?? complaintOf(service, seesAll) ?? tooFew(applied);
    const ofParts = byParts({ parts, wayIn: wayInto(parts, view), complaint, serving, Ready });
    const invalid = !isReady(ofParts) && wasCorrected(service, view) ? undefined : invalidSpec(service, view);
    const found = invalid ?? ofParts;
    // Whoever has mended a crash must learn that the edit has not arrived.
    const alsoUnapplied =
      unapplied && !invalid && found.blockers && parts.every(({ verdict }) => verdict.reason !== "NotFound");
    const warnings = gatherWarnings([
      { warnings: alsoUnapplied ? [unapplied.message] : [] },
      { warnings: leftOver },
      found,
    ]);
    const held = isReady(found) ? justEdited(applied.editedAt, "KServe", view) : undefined;
    return { ...withPodWarnings({ ...(held ?? withClaim(found, Ready)), warnings }, service, view), serving };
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
  /** A warning for each workload of a component that the spec no longer has. */
  readonly leftOver: readonly string[];
}

function partsOf(
  service: ServiceInput,
  mode: string | undefined,
  error: string | undefined,
  view: ReadinessView,
): Parts {
  const { metadata, spec } = service;
  // KServe stops sending requests to a component that is taken out, and leaves it running.
  const isWanted = ({ role }: Part<Role>): boolean =>
    (role !== "transformer" && role !== "explainer") || spec[role] !== undefined;
  const all = componentsOf(view);
  const found = all.filter(isWanted);
  const leftOver = all
    .filter((part) => !isWanted(part))
    .map(({ role, verdict: { ref } }) => `${ref.kind}/${ref.name} is left over: the spec has no ${role}`);
  const seesKnative = view.coverage(KnativeService).state !== "omitted";
  const revisions = found.length === 0 && !seesKnative ? runningRevisions(service, view).filter(isWanted) : [];
  const isKnative =
    mode === undefined
      ? revisions.length > 0 || found.some(({ verdict }) => verdict.ref.kind === KnativeService.kind)
      : isKnativeMode(mode);
  if (isKnative && !seesKnative) return { parts: revisions, seesAll: false, leftOver };

  const canaries = isKnative ? [] : spec.canary;
  const wanted: readonly (readonly [Role, string | undefined])[] = [
    ...[spec, ...canaries].map(({ predictor }) => ["predictor", predictorName(metadata.name, predictor.name)] as const),
    ["worker", spec.predictor.workerSpec && `${metadata.name}-predictor-worker`],
    ["transformer", spec.transformer && `${metadata.name}-transformer`],
    ["explainer", spec.explainer && `${metadata.name}-explainer`],
  ];
  // Releases that know of one predictor alone may have given it another name.
  const hasNames = spec.predictor.name !== undefined || canaries.length > 0;
  const absent = wanted.flatMap(([role, name]) => {
    if (name === undefined || found.some((part) => (hasNames ? part.verdict.ref.name === name : part.role === role)))
      return [];
    return [
      { role, verdict: absentWorkload(service, { kind: isKnative ? KnativeService : Deployment, name }, error, view) },
    ];
  });
  return { parts: withHeadAsVictim([...found, ...absent]), seesAll: true, leftOver };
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
