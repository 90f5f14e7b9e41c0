import { createSnapshot, entry, kindId } from "@muster/predicates";
import type { Coverage, Kind, KubeObject, Snapshot } from "@muster/predicates";
import type { Catalog } from "./core/catalog.js";
import { controllerStub, guessedResource, mostOwnerKinds, stubIn } from "./core/owners.js";

export interface ClusterSnapshot extends Snapshot {
  /** The kinds that no system knows, and that control pods or workloads. */
  readonly ownerKinds: readonly Kind[];
}

/** A cluster's objects, and a stub for each owner of a kind that they leave out. Unless `complete`, somebody picked them. */
export function snapshotOf(
  objects: readonly KubeObject[],
  catalog: Catalog,
  now: Date,
  complete: boolean,
): ClusterSnapshot {
  const byKind = new Map<string, KubeObject[]>();
  for (const object of objects) entry(byKind, kindId(object), () => []).push(object);
  const known = new Map(catalog.kinds.filter((kind) => catalog.isJudged(kind)).map((kind) => [kind.id, kind]));
  const ownerKinds = new Map<string, Kind>();
  const stubs: KubeObject[] = [];

  const children = new Set(catalog.podKinds.map(({ id }) => id));
  for (const childKind of children) {
    for (const stub of (byKind.get(childKind) ?? []).flatMap((child) => controllerStub(child) ?? [])) {
      const id = kindId(stub);
      const [example] = byKind.get(id) ?? [];
      if (!known.has(id) && ownerKinds.size < mostOwnerKinds) {
        entry(ownerKinds, id, () => catalog.kindFor(guessedResource(example ?? stub)));
        children.add(id);
      }
      const kind = ownerKinds.get(id) ?? known.get(id);
      if (kind && !example && (ownerKinds.has(id) || catalog.isOptional(kind))) stubs.push(stubIn(kind, stub));
    }
  }

  const stubbed = new Set(stubs.map(kindId));
  function coverage({ id }: Kind): Coverage {
    if (complete && !stubbed.has(id)) return { state: "synced" };
    return byKind.has(id) ? { state: "synced", partial: true } : { state: "omitted" };
  }
  const found = [...ownerKinds.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  return { ...createSnapshot([...objects, ...stubs], { now, coverage, ownerKinds: found }), ownerKinds: found };
}
