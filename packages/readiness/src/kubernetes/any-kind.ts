import { byType, selectFrom } from "@muster/predicates";
import type { Kind, Selected } from "@muster/predicates";
import { failing, progressing, ready, unknown, unobserved } from "../core/findings.js";
import { judge } from "../core/judge.js";
import type { Common, Judge } from "../core/judge.js";
import { joined, quoted } from "../core/text.js";
import type { Finding } from "../core/verdict.js";
import { heldToPods } from "./held-to-pods.js";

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

const condition = {
  status: String,
  reason: String,
  message: String,
  lastTransitionTime: String,
  observedGeneration: Number,
} as const;

const conventionalFields = {
  status: {
    observedGeneration: Number,
    conditions: byType({ Stalled: condition, Reconciling: condition, Ready: condition, Available: condition }),
  },
} as const;

/** For a kind that has no rule of its own: the conditions that most operators agree on. */
export function judgeAnyKind(kind: Kind): Judge {
  if (withoutStatus.has(kind.id)) return readyByExisting(kind);
  return judge(selectFrom(kind, conventionalFields), (object, view) => heldToPods(object, byConditions(object), view));
}

function byConditions({ metadata, status }: Common & Selected<typeof conventionalFields>): Finding {
  const { conditions } = status;
  const type =
    (["Stalled", "Reconciling"] as const).find((abnormal) => conditions[abnormal]?.status === "True") ??
    (conditions.Ready ? "Ready" : "Available");
  const deciding = conditions[type];

  const observed = [status.observedGeneration, deciding?.observedGeneration].filter(
    (generation) => generation !== undefined,
  );
  const behind = observed.length > 0 && unobserved({ metadata, status: { observedGeneration: Math.min(...observed) } });
  if (behind) return behind;
  if (!deciding) return unknown("NoConditions", "has neither a Ready nor an Available condition to judge it by");

  const message = joined(": ", `${type}=${deciding.status ?? ""}`, deciding.reason, quoted(deciding.message));
  const details = { since: deciding.lastTransitionTime };
  const reason = (fallback: string): string => (/^[A-Z][A-Za-z0-9]*$/.exec(deciding.reason ?? "") ?? [fallback])[0];
  if (type === "Stalled") return failing(reason(type), message, details);
  if (type === "Reconciling") return progressing(reason(type), message, details);
  return deciding.status === "True"
    ? ready(reason(type), message, details)
    : progressing(reason(`Not${type}`), message, details);
}
