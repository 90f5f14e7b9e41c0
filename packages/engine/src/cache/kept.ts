import { createPruner, selectFrom, sharesSelected } from "@muster/predicates";
import type { Kind, KubeObject, Pruner, Shape } from "@muster/predicates";
import { basicsOf } from "@muster/readiness/rules";

/** What is kept of a kind. All clusters share it, and with it the decoder that is made for it. */
export interface Kept {
  readonly selections: number;
  readonly shapes: ReadonlySet<Shape>;
  /** Those of them that select the resource version. */
  readonly readingVersion: ReadonlySet<Shape>;
  readonly prune: Pruner;
}

const keptOfKinds = new WeakMap<Kind, Kept>();

export function keptOf(kind: Kind): Kept {
  const known = keptOfKinds.get(kind);
  if (known?.selections === kind.selections.length) return known;
  if (!known) {
    selectFrom(kind, {
      metadata: { resourceVersion: String, ownerReferences: [{ uid: String, controller: Boolean }] },
    });
    basicsOf(kind);
  }
  const { selections } = kind;
  const shapes = new Set(selections.map(({ shape }) => shape));
  const [one, other] = ["1", "2"].map((resourceVersion) => ({ metadata: { resourceVersion } }));
  const readingVersion = new Set([...shapes].filter((shape) => !sharesSelected(shape, one, other)));
  const kept = { selections: selections.length, shapes, readingVersion, prune: createPruner(selections) };
  keptOfKinds.set(kind, kept);
  return kept;
}

/** Keeps what any rule selects, what the built-in indexes read, and what writes are guarded with. */
export function prunerFor(kind: Kind): Pruner {
  return keptOf(kind).prune;
}

/** By pointer, so a no may be wrong. A live source gives the unchanged parts of a cached object again. */
export function differsOnlyInVersion(before: KubeObject, after: KubeObject): boolean {
  return sharesAllBut("metadata", before, after) && sharesAllBut("resourceVersion", before.metadata, after.metadata);
}

function sharesAllBut(exempt: string, a: Record<string, unknown>, b: Record<string, unknown>): boolean {
  for (const key in a) if (key !== exempt && a[key] !== b[key]) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}
