import { selectFrom } from "@muster/predicates";
import type { Kind, Selected } from "@muster/predicates";
import { failing, gatherWarnings, progressing, ready, suspended, unknown, unobserved } from "../core/findings.js";
import { resourceName } from "../core/hints.js";
import { judge } from "../core/judge.js";
import type { Common, Judge, ReadinessView } from "../core/judge.js";
import { joined, quoted, wholeNumber } from "../core/text.js";
import { isReady } from "../core/verdict.js";
import type { Finding } from "../core/verdict.js";
import { warningEvents } from "./events.js";
import { byPodsAlone, heldToPods } from "./held-to-pods.js";

const withoutStatus = new Set([
  ...["ConfigMap", "Secret", "ServiceAccount", "Event", "LimitRange"],
  ...["Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"].map((kind) => `${kind}.rbac.authorization.k8s.io`),
  ...["DeviceClass", "ResourceClaimTemplate", "ResourceSlice"].map((kind) => `${kind}.resource.k8s.io`),
  ...["PriorityClass.scheduling.k8s.io", "StorageClass.storage.k8s.io", "RuntimeClass.node.k8s.io"],
]);

/** For a kind that has no status. */
export function readyByExisting(kind: Kind): Judge {
  return judge(selectFrom(kind, {}), ({ metadata }) =>
    ready("Exists", "exists", { since: metadata.creationTimestamp }),
  );
}

const conditionFields = {
  type: String,
  status: String,
  reason: String,
  message: String,
  lastTransitionTime: String,
  observedGeneration: Number,
} as const;
type Condition = Selected<typeof conditionFields>;

// A phase that is no text, or a generation that is, as in an Argo Rollout, must not cost the verdict.
const conventionalFields = {
  status: { observedGeneration: true, phase: true, conditions: [conditionFields] },
} as const;
type Conventional = Common & Selected<typeof conventionalFields>;

/** For a kind that has no rule of its own: the conditions that most operators agree on, and its pods. */
export function judgeAnyKind(kind: Kind): Judge {
  if (withoutStatus.has(kind.id)) return readyByExisting(kind);
  return judge(selectFrom(kind, conventionalFields), (object, view) => {
    const own = byConditions(object);
    const finding = own ? heldToPods(object, own, view) : withoutReadyCondition(object, view);
    const errors = own || isReady(finding) ? object.status.conditions.filter(reportsError).map(describe) : [];
    if (/^(Degraded|Failed|Error)$/i.test(phaseOf(object))) errors.unshift(`phase ${phaseOf(object)}`);
    const warnings = gatherWarnings([
      finding,
      { warnings: errors.filter((error) => !finding.message.includes(error)) },
    ]);
    // Its words say little, so two objects that share them need not share a fault.
    return { ...finding, warnings, fault: object.metadata.name };
  });
}

/** For an owner that is known only from its children's references, since its kind cannot be read. */
export function judgeUnread(kind: Kind, owner: Common, view: ReadinessView): Finding {
  const coverage = view.coverage(kind);
  const isForbidden = coverage.state === "omitted" && coverage.forbidden;
  const why = isForbidden ? `Muster may not read ${resourceName(kind)}` : `Muster has not read ${resourceName(kind)}`;
  const finding = byPodsAlone(owner, "", view) ?? unknown(isForbidden ? "Forbidden" : "NotInDump", why);
  return { ...finding, warnings: [`${why}, so its spec and status were not seen`, ...(finding.warnings ?? [])] };
}

const finished = ["Complete", "Completed", "Succeeded"];

/** Undefined if none of them says whether it is ready. */
function byConditions({ metadata, status }: Conventional): Finding | undefined {
  const of = (type: string): Condition | undefined => status.conditions.find((condition) => condition.type === type);
  const holding = (...types: string[]): Condition | undefined => types.map(of).find((one) => one?.status === "True");
  const deciding =
    holding("Stalled", "Reconciling") ?? of("Ready") ?? of("Available") ?? holding("Failed", ...finished, "Suspended");

  const observed = [generationIn(status.observedGeneration), deciding?.observedGeneration].filter(
    (generation) => generation !== undefined,
  );
  const behind = observed.length > 0 && unobserved({ metadata, status: { observedGeneration: Math.min(...observed) } });
  if (behind) return behind;
  if (!deciding) return undefined;

  const { type = "", lastTransitionTime: since } = deciding;
  const reason = (fallback: string): string => (/^[A-Z][A-Za-z0-9]*$/.exec(deciding.reason ?? "") ?? [fallback])[0];
  if (deciding.status !== "True") return progressing(reason(`Not${type}`), describe(deciding), { since });
  const inState = { Stalled: failing, Failed: failing, Reconciling: progressing, Suspended: suspended }[type] ?? ready;
  return inState(reason(type), describe(deciding), { since });
}

function generationIn(field: unknown): number | undefined {
  return typeof field === "number" ? field : typeof field === "string" ? wholeNumber(field) : undefined;
}

function phaseOf({ status: { phase } }: Conventional): string {
  return typeof phase === "string" ? quoted(phase) : "";
}

const mostEvents = 2;

/** Its pods decide. If it has none, all that can be done is to show what it says. */
function withoutReadyCondition(object: Conventional, view: ReadinessView): Finding {
  const { conditions } = object.status;
  const phase = phaseOf(object);
  const inPhase = phase && `phase ${phase}`;
  const remarks = (): string =>
    joined(
      "; ",
      inPhase,
      ...conditions.filter((one) => reportsError(one) || (one.status === "False" && !isAbnormal(one))).map(describe),
      ...warningEvents(view, object)
        .slice(0, mostEvents)
        .map(({ reason, message }) => `Event ${reason}: ${message}`),
    );
  if (/^(Failed|Error)$/i.test(phase)) return heldToPods(object, failing("Failed", quoted(remarks())), view);

  const byPods = byPodsAlone(object, "", view);
  if (byPods && isReady(byPods)) return { ...byPods, message: joined("; ", byPods.message, inPhase) };
  if (byPods) return { ...byPods, message: joined("; ", byPods.message, quoted(remarks())) };
  if (conditions.some(reportsError)) return progressing("ReportsError", quoted(remarks()));
  return unknown(
    "NoConditions",
    joined("; ", "has neither a Ready nor an Available condition to judge it by", quoted(remarks())),
  );
}

/** Of such a type, True is the bad news. */
function isAbnormal({ type = "" }: Condition): boolean {
  return /Error|Fail|Degraded|Stalled|Suspended|Paused|Reconciling/.test(type);
}

function reportsError(condition: Condition): boolean {
  const { type = "", status, reason = "" } = condition;
  if (isAbnormal(condition)) return status === "True" && /Error|Fail|Degraded/.test(type);
  const isBadReason = /Error|Fail|Aborted|DeadlineExceeded/.test(reason);
  return status === "False" && (["Synced", "Healthy", "Reconciled"].includes(type) || isBadReason);
}

function describe({ type = "", status = "", reason, message }: Condition): string {
  return joined(": ", `${type}=${status}`, reason, quoted(message));
}
