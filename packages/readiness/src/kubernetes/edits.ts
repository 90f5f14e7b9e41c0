// For kinds whose status does not tell which spec it is about.
import { optional } from "@muster/predicates";
import type { Selected, View } from "@muster/predicates";
import { progressing } from "../core/findings.js";
import { compareTimes, latestTime } from "../core/text.js";
import type { Finding } from "../core/verdict.js";

/** Part of `metadata`. The API server notes when each writer last set a field. */
export const editFields = {
  creationTimestamp: String,
  managedFields: [{ time: String, subresource: String, fieldsV1: { "f:spec": optional({}) } }],
} as const;

/** Long enough for a controller that runs to act, and for the watches to show it. */
const reactionMs = 5000;
const mostSkewMs = 60_000;

/** When someone last wrote to it, its status aside. What follows its creation at once is part of that. */
export function lastEdit(metadata: Selected<typeof editFields>, of: "spec" | "anything"): string | undefined {
  const times = metadata.managedFields
    .filter(({ subresource, fieldsV1 }) => subresource !== "status" && (of === "anything" || fieldsV1["f:spec"]))
    .map(({ time }) => time);
  const last = latestTime(...times);
  return compareTimes(last, metadata.creationTimestamp) > reactionMs ? last : undefined;
}

/** Set for the first moments after an edit, in which all that is seen may still be of the earlier spec. */
export function justEdited(editedAt: string | undefined, controller: string, view: View): Finding | undefined {
  // A time far ahead is from another clock, and must not hold the object back until then.
  if (editedAt === undefined || view.passed(editedAt, reactionMs) || !view.passed(editedAt, -mostSkewMs))
    return undefined;
  return progressing("JustEdited", `was just edited, and ${controller} may not have acted yet`, { since: editedAt });
}
