import { isRecord, kindId } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";

/** The kinds that a dump's CustomResourceDefinitions describe, with their plurals, short names and scopes. */
export function definedIn(objects: readonly KubeObject[]): Resource[] {
  return objects.flatMap(({ spec, ...object }) => {
    if (kindId(object) !== "CustomResourceDefinition.apiextensions.k8s.io" || !isRecord(spec)) return [];
    const { group, scope, names, versions } = spec;
    const { kind, plural, shortNames } = isRecord(names) ? names : {};
    const [version, ...others] = textsIn(
      listOf(versions)
        .filter(isRecord)
        .map(({ name }) => name),
    );
    if (typeof group !== "string" || typeof kind !== "string" || typeof plural !== "string" || !version) return [];
    const namespaced = scope !== "Cluster";
    return [
      { group, kind, plural, namespaced, versions: [version, ...others], shortNames: textsIn(listOf(shortNames)) },
    ];
  });
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function textsIn(values: readonly unknown[]): string[] {
  return values.filter((value) => typeof value === "string");
}
