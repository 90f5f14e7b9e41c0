import { byType } from "@muster/predicates";
import type { Kind } from "@muster/predicates";
import {
  blockedBy,
  failing,
  gatherWarnings,
  isReady,
  joined,
  judge,
  missing,
  notReady,
  overruledBy,
  progressing,
  quoted,
  ready,
  replicas,
  suspended,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { Deployment } from "../../kubernetes/kinds.js";
import { NIMCache, NIMService } from "./kinds.js";
import { checkNimOperator, wantedReplicas } from "./spec.js";
import { unapplied, workloadOf, workloadSpecFields } from "./workload.js";

const condition = { status: String, reason: String, message: String, lastTransitionTime: String } as const;

const serviceFields = NIMService.select({
  spec: { ...workloadSpecFields, storage: { nimCache: { name: String } } },
  status: { state: String, conditions: byType({ Ready: condition, Failed: condition }) },
});
type ServiceInput = Judged<typeof serviceFields>;

interface Children {
  readonly kind: Kind;
  /** Of reason `NotFound` if there is none. */
  readonly workload: Verdict;
  /** The endpoint picker, if the service has one. */
  readonly picker: Verdict | undefined;
}

export const serviceJudge = judge(
  serviceFields,
  (service, view) => {
    const children = childrenOf(service, view);
    const finding = byCache(service, view) ?? byOwnFields(service) ?? byChildren(service, children, view);
    const claimsReady = finding.state === "suspended" ? undefined : service.status.state === "Ready";
    return { ...finding, claimsReady, serving: servingOf(service, children) };
  },
  { topLevel: true, judgesPods: true },
);

function childrenOf({ metadata, spec }: ServiceInput, view: ReadinessView): Children {
  const child = (kind: Kind, name: string): Verdict | undefined =>
    view
      .children(kind)
      .results()
      .find(({ ref }) => ref.name === name);
  const { kind, name } = workloadOf(metadata.name, spec);
  // An owner that cannot be read is known from its pods, and not as anyone's child.
  const found = view.coverage(kind).state === "omitted" ? view.verdict(kind, name) : child(kind, name);
  const workload = found ?? missing(view, kind, name, metadata.namespace);
  return { kind, workload, picker: child(Deployment, `${metadata.name}-epp`) };
}

/** Until the cache is ready, the operator neither creates nor updates the workload. */
function byCache({ metadata, spec, status }: ServiceInput, view: ReadinessView): Finding | undefined {
  const { name } = spec.storage.nimCache;
  if (!name) return undefined;
  const advice = `Create NIMCache ${name} in namespace ${metadata.namespace}, or correct storage.nimCache.name`;
  const absent = failing("NotFound", "does not exist", { hint: { advice } });
  const cache = view.verdict(NIMCache, name) ?? missing(view, NIMCache, name, metadata.namespace, absent);
  const complains = Object.values(status.conditions).some((one) => one?.reason?.startsWith("NIMCache"));
  const isPassedOver = view.coverage(NIMCache).state === "omitted" && cache.state === "unknown" && !complains;
  return isReady(cache) || isPassedOver ? undefined : blockedBy([cache], "CacheNotReady", `waits for NIMCache ${name}`);
}

function byOwnFields({ spec, status }: ServiceInput): Finding | undefined {
  const { Failed } = status.conditions;
  if (Failed?.status === "True" && !Failed.reason?.startsWith("NIMCache")) {
    const message = joined(": ", Failed.reason ?? "Failed", quoted(Failed.message));
    return failing("ReconcileFailed", message, { since: Failed.lastTransitionTime });
  }
  return spec.replicas === 0 && !spec.scale.enabled ? suspended("ScaledToZero", "scaled to zero") : undefined;
}

function byChildren({ spec, status }: ServiceInput, children: Children, view: ReadinessView): Finding {
  const { kind, workload, picker } = children;
  const { ref } = workload;
  const claimsReady = status.state === "Ready";
  if (workload.reason === "NotFound") {
    const details = { hint: checkNimOperator, mayBeLag: claimsReady };
    return progressing("NoWorkload", `${ref.kind}/${ref.name} does not exist`, details);
  }
  // A dump of the service alone leaves nothing but its own status to go by.
  if (workload.reason === "NotInDump" && claimsReady && view.coverage(kind).state === "omitted")
    return ready("Ready", "its state is Ready", { warnings: [workload.message] });
  const difference = unapplied(spec, kind, workload, view);
  if (difference)
    return progressing("SpecNotApplied", `spec not yet applied: ${difference}`, { hint: checkNimOperator });

  const warnings = gatherWarnings([workload, picker]);
  const blockers = notReady([workload, picker]);
  if (blockers.length === 0) return ready("Ready", workload.message, { warnings, since: workload.since });
  const message = isReady(workload) ? "its endpoint picker is not ready" : `its ${ref.kind} is not ready`;
  const isOverruled = claimsReady && blockers.every(({ overruled }) => overruled);
  return (isOverruled ? overruledBy : blockedBy)(blockers, "WorkloadNotReady", message, { warnings });
}

function servingOf({ spec }: ServiceInput, { workload, picker }: Children): Replicas | undefined {
  if (!workload.serving) return workload.state === "unknown" ? undefined : replicas(0, wantedReplicas(spec), true);
  return { ...workload.serving, down: workload.serving.down || picker?.serving?.down === true };
}
