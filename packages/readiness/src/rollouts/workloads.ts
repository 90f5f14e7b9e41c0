// Which workloads' rollouts may explain a verdict. It reads only the cache.
import { kindId } from "@muster/predicates";
import type { Identity, Kind, View } from "@muster/predicates";
import { idOf } from "../answers/causes.js";
import type { Catalog } from "../core/catalog.js";
import { ifVisible } from "../core/evidence.js";
import { basicsOf, controllerOf } from "../core/judge.js";
import type { Common } from "../core/judge.js";
import { compareCauses, isRootCause, notReady, refOf, refTo, worstCause } from "../core/verdict.js";
import type { ObjectRef, Verdict } from "../core/verdict.js";
import type { RolloutSource } from "./source.js";

/** Looks at the cache as it is now, as a rule of the subject would. */
export type Look = <T>(subject: Identity | undefined, at: (view: View) => T) => T;

export interface Workload {
  readonly source: RolloutSource;
  readonly object: Common;
  /** The top of its owners, which may be itself. A change to anything below would be undone by an operator. */
  readonly top: { readonly ref: ObjectRef; readonly kind: Kind | undefined };
  /** When the trouble began. Empty if not known. */
  readonly since: string;
  /** If it is not itself in trouble: its pod that supports one that is. */
  readonly supporting?: string;
}

const limits = { workloads: 6, verdicts: 200, blockersEach: 8, owners: 16 } as const;

/** Those nearest to the worst root cause first, and then those that only support its pods. */
export function workloadsBehind(top: Verdict, catalog: Catalog, look: Look): Workload[] {
  const watched = catalog.kinds.filter((kind) => !catalog.onDemandKinds.includes(kind));
  const kinds = new Map(watched.map((kind) => [kind.id, kind]));
  const sources = new Map(catalog.hooks.rollouts.map((source) => [source.kind.id, source]));

  function read(ref: ObjectRef): Common | undefined {
    const kind = kinds.get(kindId(ref));
    return kind && look(undefined, (view) => ifVisible(() => view.get(basicsOf(kind).common, ref.name, ref.namespace)));
  }

  function applies(source: RolloutSource, object: Common): boolean {
    return look(object, (view) => ifVisible(() => source.appliesTo?.(object, view) ?? true)) === true;
  }

  function workloadOf(start: ObjectRef, since: string): Workload[] {
    let found: Pick<Workload, "source" | "object"> | undefined;
    let ref = start;
    for (let object = read(ref), steps = 0; object && steps < limits.owners; object = read(ref), steps++) {
      const source = sources.get(kindId(object));
      if (source && applies(source, object)) found = { source, object };
      const { apiVersion = "", kind = "", name } = controllerOf(object) ?? {};
      if (name === undefined) break;
      const known = kinds.get(kindId({ apiVersion, kind }));
      ref = known ? refTo(known, name, ref.namespace) : { apiVersion, kind, name, namespace: ref.namespace };
    }
    return found ? [{ ...found, since, top: { ref, kind: kinds.get(kindId(ref)) } }] : [];
  }

  function supporting({ ref, since }: Verdict): Workload[] {
    const pod = ref.kind === "Pod" ? read(ref) : undefined;
    if (!pod) return [];
    return catalog.hooks.supportingPods
      .flatMap((find) => look(pod, (view) => ifVisible(() => find(pod, view))) ?? [])
      .flatMap((one) => workloadOf(refOf(one), since).map((found) => ({ ...found, supporting: one.metadata.name })));
  }

  const verdicts = deepestFirst(top);
  const all = [
    ...verdicts.flatMap(({ ref, since }) => workloadOf(ref, since)),
    ...verdicts.filter(isRootCause).flatMap(supporting),
  ];
  const distinct = new Map<string, Workload>();
  for (const one of all) if (!distinct.has(idOf(refOf(one.object)))) distinct.set(idOf(refOf(one.object)), one);
  return [...distinct.values()].slice(0, limits.workloads);
}

function deepestFirst(top: Verdict): Verdict[] {
  const seen = new Set<Verdict>();
  return (function visit(verdict: Verdict): Verdict[] {
    if (seen.has(verdict) || seen.size >= limits.verdicts) return [];
    seen.add(verdict);
    const ranked = notReady(verdict.blockers).sort((a, b) => compareCauses(worstCause(a), worstCause(b)));
    return [...ranked.slice(0, limits.blockersEach).flatMap(visit), verdict];
  })(top);
}
