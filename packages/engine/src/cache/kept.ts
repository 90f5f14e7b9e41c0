import {
  createPruner,
  entry,
  firstDropped,
  formatPath,
  healthyShapesOf,
  selectFrom,
  shapesOf,
  sharesSelected,
} from "@muster/predicates";
import type { Kind, KubeObject, Pruner, Selection } from "@muster/predicates";
import type { Catalog } from "@muster/readiness/rules";

/** The selections that were declared for a kind. A cache keeps their fields and no others. */
export type Declared = (kind: Kind) => readonly Selection<unknown>[];

export function declaredBy(catalog: Catalog, controllers: readonly Selection<unknown>[] = []): Declared {
  return (kind) => [...catalog.selectionsOf(kind), ...controllers.filter((selection) => selection.kind === kind)];
}

/** What is kept of a kind. */
export class Kept {
  readonly prune: Pruner;
  /** So that a command that reads a dump need not work out the mask. */
  readonly #declared: WeakSet<Selection<unknown>>;

  constructor(kind: Kind, declared: readonly Selection<unknown>[]) {
    this.prune = createPruner([selectFrom(kind, enginesOwn), ...declared]);
    this.#declared = new WeakSet(declared);
  }

  /** Throws if the selection has a field that is not kept, which would otherwise read as absent. */
  check(selection: Selection<unknown>): void {
    const { kind } = selection;
    if (this.#declared.has(selection)) return;
    const { mask, healthy } = this.prune;
    const path = [
      ...shapesOf(selection).map((shape) => firstDropped(mask, shape)),
      ...healthyShapesOf(selection).map((shape) => firstDropped(healthy?.mask ?? mask, shape)),
    ].find(Boolean);
    if (path)
      throw new Error(`${formatPath(path)} of ${kind.id} is read, but no system or controller has it in its reads`);
  }
}

/** What the built-in indexes read, and what writes and live reads are guarded with. */
const enginesOwn = {
  metadata: { resourceVersion: String, generation: Number, ownerReferences: [{ uid: String, controller: Boolean }] },
} as const;

const keptOfKinds = new WeakMap<Kind, Map<string, Kept>>();

/** Clusters that declare the same fields share the answer, and with it the decoder that is made for it. */
export function keptOf(kind: Kind, declared: readonly Selection<unknown>[]): Kept {
  const byFields = keptOfKinds.get(kind) ?? new Map<string, Kept>();
  keptOfKinds.set(kind, byFields);
  return entry(byFields, declared.map(numberOf).join(), () => new Kept(kind, declared));
}

const numbersOfFields = new Map<string, number>();
const numbers = new WeakMap<Selection<unknown>, number>();

/** The same for selections of the same fields. */
function numberOf(selection: Selection<unknown>): number {
  const fields = (): string => JSON.stringify([shapesOf(selection), healthyShapesOf(selection)]);
  const number = numbers.get(selection) ?? entry(numbersOfFields, fields(), () => numbersOfFields.size);
  numbers.set(selection, number);
  return number;
}

const [oneVersion, another] = ["1", "2"].map((resourceVersion) => ({ metadata: { resourceVersion } }));

export function readsVersion({ shape }: Selection<unknown>): boolean {
  return !sharesSelected(shape, oneVersion, another);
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
