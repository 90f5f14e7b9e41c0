import { isRecord } from "@muster/predicates";
import { textAt } from "../../authoring.js";

/** The lists of a pod spec that Kubernetes merges by name, as far as they decide where a pod fits. */
const mergedByName = new Set(["containers", "initContainers", "volumes", "resourceClaims"]);

/** As KServe lays a service over its runtime or its configs: a strategic merge patch. */
export function overlaid(base: unknown, patch: unknown, field = ""): unknown {
  if (isRecord(base) && isRecord(patch)) {
    const keys = [...new Set([...Object.keys(base), ...Object.keys(patch)])];
    return Object.fromEntries(keys.map((key) => [key, overlaid(base[key], patch[key], key)]));
  }
  if (!mergedByName.has(field) || !Array.isArray(base) || !Array.isArray(patch)) return patch ?? base;
  const byName = new Map<string | undefined, unknown>();
  for (const item of [base as unknown[], patch as unknown[]].flat())
    byName.set(textAt(item, "name"), overlaid(byName.get(textAt(item, "name")), item));
  return [...byName.values()];
}
