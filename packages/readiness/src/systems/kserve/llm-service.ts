import { byType, optional } from "@muster/predicates";
import type { Kind } from "@muster/predicates";
import {
  failing,
  isReady,
  judge,
  missing,
  ofAllParts,
  progressing,
  replicas,
  unlessForbidden,
  unobserved,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { AlphaInferencePool, Gateway, HTTPRoute, InferencePool, Service } from "../gateway/kinds.js";
import { LeaderWorkerSet } from "../lws/kinds.js";
import { kserveStopAnnotation, LLMInferenceService } from "./kinds.js";
import { absentWorkload, byParts, optionalChildren } from "./parts.js";
import type { Part } from "./parts.js";
import { withPodWarnings } from "./pods.js";
import { conditionFields, described, isStop, reasonOr, stopped, withClaim } from "./status.js";
import type { Reported } from "./status.js";

const workloadFields = { replicas: Number, worker: optional({}) } as const;
const named = optional({ kind: String, name: String });

const serviceFields = LLMInferenceService.select({
  metadata: { annotations: { [kserveStopAnnotation]: String } },
  spec: {
    ...workloadFields,
    prefill: optional(workloadFields),
    router: {
      gateway: { refs: [{ name: String, namespace: String }] },
      route: optional({ http: { refs: [{ name: String }] } }),
      scheduler: optional({ pool: { ref: { name: String } } }),
    },
  },
  status: {
    observedGeneration: Number,
    conditions: byType({
      Ready: conditionFields,
      PresetsCombined: conditionFields,
      WorkloadsReady: conditionFields,
      RouterReady: conditionFields,
    }),
    workloads: { primary: named, prefill: named, scheduler: named },
  },
});
type ServiceInput = Judged<typeof serviceFields>;

type Role = "model server" | "prefill" | "scheduler" | "helper";

export const llmServiceJudge = judge(
  serviceFields,
  (service, view) => {
    const { Ready } = service.status.conditions;
    const found = workloadsOf(view);
    if (isStop(service.metadata.annotations[kserveStopAnnotation]))
      return { ...stopped, serving: servingOf(service, found) ?? replicas(0, 0, false) };

    const parts = [...found, ...absentFrom(found, service, view)];
    const serving = servingOf(service, parts);
    const finding =
      unapplied(service) ??
      byParts({
        parts,
        wayIn: wayInto(service, parts, view),
        complaint: complaintOf(service),
        serving,
        Ready: withoutLeftover(Ready),
      });
    return { ...withPodWarnings(withClaim(finding, Ready), service, view), serving };
  },
  { topLevel: true, judgesPods: true },
);

function unapplied(service: ServiceInput): Finding | undefined {
  const { PresetsCombined: presets } = service.status.conditions;
  const refusal =
    presets?.status === "False"
      ? failing(reasonOr("PresetsNotCombined", presets.reason), described("PresetsCombined", presets), {
          since: presets.lastTransitionTime,
        })
      : undefined;
  return (service.status.observedGeneration === undefined ? undefined : unobserved(service)) ?? refusal;
}

/** Presets may add workloads that the stored spec does not show, so all that it controls count. */
function workloadsOf(view: ReadinessView): Part<Role>[] {
  return [Deployment, LeaderWorkerSet]
    .flatMap((kind) => view.children(kind).results())
    .filter(({ state }) => state !== "terminating")
    .map((verdict) => ({ role: roleOf(verdict.ref.name), verdict }));
}

/** A long name is shortened before its suffix. */
function roleOf(name: string): Role {
  if (/-kserve(?:-mn)?$/.test(name)) return "model server";
  if (/-kserve(?:-mn)?-prefill$/.test(name)) return "prefill";
  return name.endsWith("-kserve-router-scheduler") ? "scheduler" : "helper";
}

function absentFrom(found: readonly Part<Role>[], service: ServiceInput, view: ReadinessView): Part<Role>[] {
  const { metadata, spec, status } = service;
  function workload(role: Role, suffix: string, isMultiNode: boolean, reported: string | undefined): Part<Role>[] {
    if (found.some((part) => part.role === role)) return [];
    const kind = isMultiNode || reported === LeaderWorkerSet.kind ? LeaderWorkerSet : Deployment;
    const name = `${metadata.name}-kserve${kind === LeaderWorkerSet ? "-mn" : ""}${suffix}`;
    return [{ role, verdict: absentWorkload(service, { kind, name }, reconcileError(service)?.message, view) }];
  }
  const { primary, prefill, scheduler } = status.workloads;
  const ownScheduler = spec.router.scheduler !== undefined && spec.router.scheduler.pool.ref.name === undefined;
  return [
    ...workload("model server", "", spec.worker !== undefined, primary?.kind),
    ...((spec.prefill ?? prefill)
      ? workload("prefill", "-prefill", spec.prefill?.worker !== undefined, prefill?.kind)
      : []),
    ...(ownScheduler || scheduler ? workload("scheduler", "-router-scheduler", false, undefined) : []),
  ];
}

function servingOf({ spec }: ServiceInput, parts: readonly Part<Role>[]): Replicas | undefined {
  const models = parts.filter(({ role }) => role === "model server" || role === "prefill");
  if (models.some(({ verdict }) => verdict.reason === "NotInDump")) return undefined;
  const onGpus = models.some(({ verdict }) => verdict.serving?.onGpus);
  return ofAllParts(
    models.map(({ role, verdict }) => {
      const wanted = (role === "prefill" ? spec.prefill : spec)?.replicas ?? 1;
      return verdict.reason === "NotFound" ? replicas(0, wanted, onGpus) : verdict.serving;
    }),
  );
}

function wayInto({ metadata, spec }: ServiceInput, parts: readonly Part[], view: ReadinessView): Verdict[] {
  const { gateway, route, scheduler } = spec.router;
  function find(kind: Kind, name: string | undefined, namespace = metadata.namespace): Verdict[] {
    if (name === undefined || view.coverage(kind).state === "omitted") return [];
    const verdict = unlessForbidden(
      () => view.verdict(kind, name, namespace) ?? missing(view, kind, name, namespace, { state: "failing" }),
    );
    return verdict ? [verdict] : [];
  }

  const routes = [
    ...optionalChildren(HTTPRoute, view),
    ...(route?.http.refs ?? []).flatMap(({ name }) => find(HTTPRoute, name)),
  ];
  const lacksRoute =
    route?.http.refs.length === 0 && routes.length === 0 && parts.every(({ verdict }) => isReady(verdict));
  // Either group's pool will do. A route leads to the one that it names by itself.
  const pools = [InferencePool, AlphaInferencePool].flatMap((kind) => find(kind, scheduler?.pool.ref.name));
  const pool = pools.find(isReady) ?? pools.find(({ generation }) => generation > 0) ?? pools[0];
  return [
    ...routes,
    ...(lacksRoute ? find(HTTPRoute, `${metadata.name}-kserve-route`) : []),
    ...gateway.refs.flatMap(({ name, namespace }) => find(Gateway, name, namespace === "" ? undefined : namespace)),
    ...(pool && routes.every(isReady) ? [pool] : []),
    ...(routes.length === 0 ? optionalChildren(Service, view).filter(({ state }) => state !== "unknown") : []),
  ];
}

function reconcileError({ status }: ServiceInput): Finding | undefined {
  for (const type of ["WorkloadsReady", "RouterReady"] as const) {
    const condition = status.conditions[type];
    if (condition?.status === "False" && /Error$|NotFound$|^RefsInvalid$/.test(condition.reason ?? "")) {
      const since = condition.lastTransitionTime;
      return failing(reasonOr("ReconcileError", condition.reason), described(type, condition), { since });
    }
  }
  return undefined;
}

function complaintOf(service: ServiceInput): Finding | undefined {
  const { RouterReady } = service.status.conditions;
  // With this reason it repeats the scheduler's Deployment, which has been judged already.
  if (RouterReady?.status !== "False" || RouterReady.reason === "MinimumReplicasUnavailable")
    return reconcileError(service);
  const details = { since: RouterReady.lastTransitionTime };
  return reconcileError(service) ?? progressing("RouterNotReady", described("RouterReady", RouterReady), details);
}

/** A LeaderWorkerSet keeps the text of `Available` when it turns False, and KServe copies it. */
function withoutLeftover(Ready: Reported): Reported {
  return Ready?.reason === "AllGroupsReady" ? { ...Ready, reason: undefined, message: undefined } : Ready;
}
