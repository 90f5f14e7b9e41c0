import { isRecord } from "@muster/predicates";
import { maskSecrets } from "@muster/readiness/rules";

/** Masks passwords and signed queries in every field whose name ends in `uri`, such as where a model is loaded from. */
export function withMaskedUris<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(withMaskedUris) as Value;
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [
    key,
    typeof inner === "string" && /uri$/i.test(key) ? maskSecrets(inner) : withMaskedUris(inner),
  ]);
  return Object.fromEntries(entries) as Value;
}
