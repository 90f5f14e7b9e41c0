import { builtInControllers, defaultSettings } from "@muster/controllers";
import { defineKind, entry, kindId } from "@muster/predicates";
import type { Kind, KindOf, Resource } from "@muster/predicates";
import * as builtIn from "@muster/readiness/kinds";
import { catalog } from "@muster/readiness/rules";

let kinds: Map<string, Kind> | undefined;

function keyOf(resource: Resource): string {
  return JSON.stringify([kindId(resource), resource.fieldSelector, resource.withLabel]);
}

function knownKinds(): Map<string, Kind> {
  kinds ??= new Map(
    [
      ...builtInControllers.flatMap(({ create }) => create({ catalog, settings: defaultSettings }).kinds),
      ...Object.values<unknown>(builtIn).filter(isKind),
      ...catalog.kinds,
    ].map((kind) => [keyOf(kind), kind]),
  );
  return kinds;
}

function isKind(value: unknown): value is Kind {
  return typeof value === "object" && value !== null && "plural" in value && "id" in value;
}

/**
 * A plug-in's `defineKind`. A cache knows each kind by one definition, so one that Muster or an earlier plug-in has
 * defined is given again. That way two plug-ins can read Services, and still can once Muster does.
 */
export function defineSharedKind<T>(resource: Resource): KindOf<T> {
  const kind = entry(knownKinds(), keyOf(resource), () => defineKind(resource));
  if (kind.namespaced !== resource.namespaced || !resource.versions.includes(kind.versions[0])) {
    const scope = kind.namespaced ? "namespaced" : "cluster-scoped";
    throw new TypeError(`${kind.id} is already defined, as ${scope} and in version ${kind.versions[0]}`);
  }
  return kind as KindOf<T>;
}

/** False for a kind that another copy of Muster's packages made. */
export function isSharedKind(kind: Kind): boolean {
  return knownKinds().get(keyOf(kind)) === kind;
}
