import { byType } from "@muster/predicates";
import type { Selected } from "@muster/predicates";
import { isReady, joined, quoted } from "../../authoring.js";
import type { Finding, Hint } from "../../authoring.js";

/** All three kinds report alike. When one is not ready, the explanation is on `Error`, not on `Ready`. */
export const statusFields = {
  state: String,
  namespace: String,
  conditions: byType({
    Ready: { reason: String, lastTransitionTime: String },
    Error: { status: String, reason: String, message: String },
  }),
} as const;
export type OperatorStatus = Selected<typeof statusFields>;

/** The operator's complaint, if it has this one. */
export function operatorError({ conditions: { Error } }: OperatorStatus, reason: string): string | undefined {
  if (Error?.status !== "True" || Error.reason !== reason) return undefined;
  return joined(": ", `the GPU Operator reports ${reason}`, quoted(Error.message));
}

/** Sets what the object claims beside what was found. */
export function withClaim(finding: Finding, { state = "", conditions }: OperatorStatus): Finding {
  const claimsReady = state === "" ? undefined : state === "ready";
  const agrees = finding.state !== "unknown" && claimsReady === isReady(finding);
  return { ...finding, claimsReady, since: agrees ? conditions.Ready?.lastTransitionTime : undefined };
}

/** Where the Helm chart puts the operator, for an object that does not say. */
export const usualNamespace = "gpu-operator";

export const operatorName = "gpu-operator";

export function operatorLogs(namespace = usualNamespace): Hint {
  return { kubectl: ["-n", namespace, "logs", `deployment/${operatorName}`] };
}
