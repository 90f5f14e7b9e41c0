import { byType } from "@muster/predicates";
import type { Selected } from "@muster/predicates";
import { failing, joined, progressing, quoted } from "../../authoring.js";
import type { Finding } from "../../authoring.js";

export const statusFields = {
  observedGeneration: Number,
  conditions: byType({ Ready: { status: String, reason: String, message: String, lastTransitionTime: String } }),
} as const;

type Status = Selected<typeof statusFields>;

/** Undefined if it says that it is ready. To Knative, False is a failure, and Unknown is still under way. */
export function unreadyByStatus({ conditions: { Ready } }: Status): Finding | undefined {
  if (!Ready) return progressing("NotReady", "Knative has not reported on it");
  const { status = "", reason = "", message, lastTransitionTime: since } = Ready;
  if (status === "True") return undefined;
  const text = joined(": ", `Ready=${status}`, quoted(reason), quoted(message));
  const inState = status === "False" ? failing : progressing;
  return inState(/^[A-Z][A-Za-z0-9]*$/.test(reason) ? reason : "NotReady", text, { since });
}

export function claimOf({ conditions: { Ready } }: Status): boolean | undefined {
  return Ready ? Ready.status === "True" : undefined;
}
