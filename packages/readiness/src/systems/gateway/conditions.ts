import type { Selected } from "@muster/predicates";
import { failing, joined, progressing, quoted } from "../../authoring.js";
import type { Common, Finding } from "../../authoring.js";

export const conditionFields = {
  status: String,
  reason: String,
  message: String,
  observedGeneration: Number,
  lastTransitionTime: String,
} as const;

/** Undefined if it holds. Only a False that is about the present spec is a refusal: anything else is still to come. */
export function unmet(
  type: string,
  condition: Selected<typeof conditionFields> | undefined,
  { metadata: { generation = 0 } }: Common,
): Finding | undefined {
  if (!condition) return progressing("Pending", `no controller has set its ${type} condition`);
  const { status = "", reason = "", message, observedGeneration = generation, lastTransitionTime } = condition;
  if (observedGeneration < generation) {
    const generations = `generation=${generation}, observedGeneration=${observedGeneration}`;
    return progressing("SpecNotProcessed", `spec not yet processed: ${generations}`);
  }
  if (status === "True") return undefined;
  const text = joined(": ", `${type}=${status}`, quoted(reason), quoted(message));
  // Without its time, since the default that a CRD gives a new object is dated 1970.
  if (status !== "False" || reason === "Pending") return progressing("Pending", text);
  return failing(/^[A-Z][A-Za-z0-9]*$/.test(reason) ? reason : `Not${type}`, text, { since: lastTransitionTime });
}

export function isRefusal(finding: Finding | undefined): finding is Finding {
  return finding?.state === "failing";
}
