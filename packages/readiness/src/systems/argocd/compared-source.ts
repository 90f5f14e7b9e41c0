// A new image tag is often one of Helm's values, which the rule does not read. Until Argo CD has compared it, the status
// says Synced of the old release.
import { deepEqual, isRecord } from "@muster/predicates";
import { fieldAt } from "../../authoring.js";
import type { SpecEcho } from "../../authoring.js";
import { Application } from "./kinds.js";

export const comparedSource: SpecEcho = {
  kind: Application,
  whyBehind(app) {
    const compared = fieldAt(app, "status", "sync", "comparedTo");
    // The rule tells of one that was never compared, and reads all of a hydrator's source that is compared.
    if (!compared || fieldAt(app, "spec", "sourceHydrator")) return undefined;
    return deepEqual(sourcesOf(app.spec), sourcesOf(compared))
      ? undefined
      : "holds the manifest, but Argo CD has not yet compared its present source";
  },
};

function sourcesOf(holder: unknown): unknown {
  return stored(fieldAt(holder, "sources")) ?? stored(fieldAt(holder, "source"));
}

/** Argo CD's types drop what is empty. Among Helm's values, `false` and 0 stay. */
function stored(value: unknown, isValue = false): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map((item) => stored(item, isValue)) : undefined;
  if (!isRecord(value)) return value === null || (!value && !isValue) ? undefined : value;
  const fields = Object.entries(value)
    .map(([name, inner]) => [name, stored(inner, isValue || name === "valuesObject")] as const)
    .filter(([, inner]) => inner !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
