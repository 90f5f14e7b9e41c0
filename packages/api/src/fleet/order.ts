import type { Ref, Transition } from "./model.js";

const precedence = ["cluster", "namespace", "kind", "name", "apiVersion"] as const;

/** The order of every listing. Bytewise, so that all replicas agree on it whatever their locale. */
export function compareRefs(a: Ref, b: Ref): number {
  for (const field of precedence) {
    if (a[field] !== b[field]) return a[field] < b[field] ? -1 : 1;
  }
  return 0;
}

/** Without the version, which the next server may choose differently. */
export function refKey({ cluster, apiVersion, kind, namespace, name }: Ref): string {
  return JSON.stringify([cluster, apiVersion.slice(0, apiVersion.indexOf("/") + 1), kind, namespace, name]);
}

/** Oldest first. A stable sort keeps the order of one object's transitions within a millisecond. */
export function compareTransitions(a: Transition, b: Transition): number {
  return a.at === b.at ? compareRefs(a.status.ref, b.status.ref) : a.at < b.at ? -1 : 1;
}

/** The objects that these transitions are of, each once. */
export function refsOf(transitions: readonly Transition[]): Ref[] {
  return [...new Map(transitions.map(({ status: { ref } }) => [refKey(ref), ref])).values()];
}
