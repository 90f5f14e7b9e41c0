import { isKubeObject, isOfKind, isRecord, kindId, normalize, withKind, withoutLists } from "@muster/predicates";
import type { Kind, KubeObject, Resource, Snapshot } from "@muster/predicates";
import { CauseIndex } from "./answers/causes.js";
import { explain } from "./answers/explanation.js";
import { findKind, yieldsName } from "./answers/kind-names.js";
import { catalog as ownCatalog, catalogOf } from "./catalog.js";
import type { Catalog } from "./core/catalog.js";
import { guessedResource } from "./core/owners.js";
import type { System } from "./core/system.js";
import type { Verdict } from "./core/verdict.js";
import type { Deadlines } from "./kubernetes/deadlines.js";
import type { Explanation } from "./results.js";
import { snapshotOf } from "./snapshot.js";
import { builtInSystems } from "./systems/index.js";

export interface EvaluateOptions {
  /** Judge all objects of this kind, named as for kubectl, and not the top-level objects. */
  readonly kind?: string;
  /** The name for `ref.cluster`, and the `--context` of suggested commands. */
  readonly cluster?: string;
  /** The objects are all that the cluster has, as from informers. A pod that is not among them is then missing. */
  readonly complete?: boolean;
  /** The systems to judge by, beside Kubernetes itself. By default `builtInSystems`. */
  readonly systems?: readonly System[];
  /** When a pod that is merely unready becomes `failing`. */
  readonly deadlines?: Deadlines;
}

/**
 * Judges one cluster's objects, as parsed JSON or as the official client gives them, and explains each top-level one.
 * A kind with no objects counts as left out, not as empty: a verdict that would blame its absence is `unknown`.
 */
export function evaluate(objects: Iterable<unknown>, now: Date, options: EvaluateOptions = {}): Explanation[] {
  const { systems, deadlines } = options;
  const catalog = (systems ?? deadlines) ? catalogOf(systems ?? builtInSystems, deadlines) : ownCatalog;
  const given = [...withoutLists(objects)].map((object, at) => checked(object, at, catalog.kinds));
  const all = normalize(given, catalog.kinds);
  const snapshot = snapshotOf(all, catalog, now, options.complete ?? false);
  const place = { cluster: options.cluster ?? "local", context: options.cluster };
  const topLevel = topLevelVerdicts(snapshot, catalog, snapshot.ownerKinds);
  const causes = new CauseIndex(topLevel, place);
  if (options.kind === undefined) return topLevel.map((verdict) => explain(verdict, causes, place));

  // Of two kinds with one name, the one that has objects is meant.
  const first = [
    ...catalog.kinds.filter((known) => snapshot.objects(known).length > 0),
    ...catalog.kinds.filter((known) => !yieldsName(known, catalog)),
  ];
  const resource = findKind(options.kind, [...first, ...snapshot.ownerKinds, ...resourcesOf(all), ...catalog.kinds]);
  const kind = resource && catalog.kindFor(resource);
  return kind
    ? snapshot.objects(kind).map((object) => explain(verdictIn(snapshot, catalog, kind, object), causes, place))
    : [];
}

export function topLevelVerdicts(
  snapshot: Snapshot,
  catalog: Catalog = ownCatalog,
  ownerKinds: readonly Kind[] = [],
): Verdict[] {
  return [...catalog.topLevel.keys(), ...ownerKinds].flatMap((kind) =>
    snapshot
      .objects(kind)
      .filter((object) => !catalog.isNeverTopLevel(kind, object))
      .filter((object) => snapshot.evaluate(catalog.topLevelRule(kind), object).result)
      .map((object) => verdictIn(snapshot, catalog, kind, object)),
  );
}

function verdictIn(snapshot: Snapshot, catalog: Catalog, kind: Kind, object: KubeObject): Verdict {
  return snapshot.evaluate(catalog.ruleFor(kind), object).result;
}

function checked(given: unknown, position: number, kinds: readonly Kind[]): KubeObject {
  if (isKubeObject(given)) return given;
  const kind = isRecord(given) && kinds.find((known) => isOfKind(given, known));
  const object = kind && withKind(given, kind);
  if (isKubeObject(object)) return object;
  throw new TypeError(`objects[${position}] is not a Kubernetes object: it needs apiVersion, kind and metadata.name`);
}

function resourcesOf(objects: readonly KubeObject[]): Resource[] {
  return [...new Map(objects.map((object) => [kindId(object), object])).values()].map(guessedResource);
}
