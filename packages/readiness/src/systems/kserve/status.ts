// What both of KServe's services say of themselves.
import type { Selected } from "@muster/predicates";
import { joined, progressing, quoted, ready, suspended } from "../../authoring.js";
import type { Finding } from "../../authoring.js";
import { kserveStopAnnotation } from "./kinds.js";

export const conditionFields = { status: String, reason: String, message: String, lastTransitionTime: String } as const;

export type Reported = Selected<typeof conditionFields> | undefined;

export function described(type: string, condition: Reported): string {
  if (!condition) return "KServe has not reported on it";
  return joined(": ", `${type}=${condition.status ?? ""}`, quoted(condition.reason), quoted(condition.message));
}

/** KServe also writes sentences as reasons. */
export function reasonOr(fallback: string, reason = ""): string {
  return /^[A-Z][A-Za-z0-9]*$/.test(reason) ? reason : fallback;
}

export function isStop(annotation: string | undefined): boolean {
  return annotation?.toLowerCase() === "true";
}

export const stopped: Finding = suspended("Stopped", `stopped by the annotation ${kserveStopAnnotation}`, {
  hint: { advice: `Remove the annotation ${kserveStopAnnotation} to start it` },
});

/** For a service whose workloads cannot be seen. */
export function byReadyCondition(Ready: Reported): Finding {
  const details = { since: Ready?.lastTransitionTime };
  if (Ready?.status === "True") return ready("Ready", "Ready=True", details);
  return progressing(reasonOr("NotReady", Ready?.reason), described("Ready", Ready), details);
}

/** Adds what its Ready condition claims, and the time of that where it is right. */
export function withClaim(finding: Finding, Ready: Reported): Finding {
  const claimsReady = Ready ? Ready.status === "True" : undefined;
  const since = claimsReady && finding.state === "ready" ? Ready?.lastTransitionTime : finding.since;
  return { ...finding, claimsReady, since };
}
