import { entry, shapesOf, sharesSelected } from "@muster/predicates";
import type { Index, KubeObject, Rule, Selection, Shape } from "@muster/predicates";
import { Signal } from "../graph/signal.js";
import type { Graph, Trigger } from "../graph/signal.js";

/** One object's change. */
export interface Edit {
  readonly key: string;
  readonly before: KubeObject | undefined;
  readonly after: KubeObject | undefined;
  readonly trigger: (field: string) => Trigger;
}

/** A tally, as its bucket knows it. */
export interface BucketTally {
  moved(key: string, trigger: Trigger): void;
  edited(edit: Edit): void;
}

/** The objects that an index files under one key, and who has listed or tallied them. It may well be empty. */
export class Bucket {
  readonly keys = new Set<string>();
  readonly #home: Map<string, Bucket>;
  readonly #under: string;
  #lists: Map<Selection<unknown>, Signal> | undefined;
  #tallies: Map<Rule<unknown>, BucketTally> | undefined;

  constructor(home: Map<string, Bucket>, under: string) {
    this.#home = home;
    this.#under = under;
  }

  /** Changes when an object comes, goes, or changes in a selected field. */
  listSignal(selection: Selection<unknown>): Signal {
    return entry(
      (this.#lists ??= new Map<Selection<unknown>, Signal>()),
      selection,
      () => new ListSignal(this, selection),
    );
  }

  tally<T extends BucketTally>(rule: Rule<unknown>, create: () => T): T {
    return entry((this.#tallies ??= new Map()), rule, create) as T;
  }

  forget(reading: Selection<unknown> | Rule<unknown>, reader: Signal | BucketTally): void {
    const readers: Map<unknown, unknown> | undefined = "run" in reading ? this.#tallies : this.#lists;
    if (readers?.get(reading) === reader) readers.delete(reading);
    this.#leaveIfIdle();
  }

  edit(edit: Edit, belongs: boolean, movedField: () => string, graph: Graph): void {
    if (belongs === this.keys.has(edit.key)) {
      for (const [selection, signal] of this.#lists ?? []) {
        const field = selection.changedField(edit.before, edit.after);
        if (field !== undefined) graph.change(signal, edit.trigger(field));
      }
      for (const tally of this.#tallies?.values() ?? []) tally.edited(edit);
      return;
    }
    if (belongs) this.keys.add(edit.key);
    else this.keys.delete(edit.key);
    if (this.#lists ?? this.#tallies) {
      const trigger = edit.trigger(movedField());
      graph.change(graph.anything, trigger);
      const [before, after] = belongs ? [undefined, edit.after] : [edit.before, undefined];
      for (const [selection, signal] of this.#lists ?? []) {
        // To this list the object is created or deleted, which only a narrowed selection lets pass.
        if (selection.changed(before, after)) graph.change(signal, trigger);
      }
      for (const tally of this.#tallies?.values() ?? []) tally.moved(edit.key, trigger);
    }
    this.#leaveIfIdle();
  }

  #leaveIfIdle(): void {
    const idle = this.keys.size === 0 && !this.#lists?.size && !this.#tallies?.size;
    if (idle && this.#home.get(this.#under) === this) this.#home.delete(this.#under);
  }
}

class ListSignal extends Signal {
  readonly #bucket: Bucket;
  readonly #selection: Selection<unknown>;

  constructor(bucket: Bucket, selection: Selection<unknown>) {
    super();
    this.#bucket = bucket;
    this.#selection = selection;
  }

  override dispose(): void {
    this.#bucket.forget(this.#selection, this);
  }
}

/** One index over one kind. */
export class IndexTable {
  readonly #index: Index;
  readonly #graph: Graph;
  readonly #buckets = new Map<string, Bucket>();
  /** What decides under which keys an object is filed. */
  readonly #filedBy: readonly Shape[] | undefined;
  /** The selections whose changes any of its buckets must be told of, and their shapes. */
  readonly #followed = new Set<Selection<unknown>>();
  readonly #followedShapes: Shape[] = [];

  constructor(index: Index, objects: ReadonlyMap<string, KubeObject>, graph: Graph) {
    this.#index = index;
    this.#graph = graph;
    this.#filedBy = index.selection && shapesOf(index.selection);
    for (const [key, object] of objects) for (const under of index.keysOf(object)) this.bucket(under).keys.add(key);
  }

  get size(): number {
    return this.#buckets.size;
  }

  bucket(under: string, followed?: Selection<unknown>): Bucket {
    if (followed && !this.#followed.has(followed)) {
      this.#followed.add(followed);
      this.#followedShapes.push(...shapesOf(followed));
    }
    return entry(this.#buckets, under, () => new Bucket(this.#buckets, under));
  }

  edit(edit: Edit): void {
    const { before, after } = edit;
    const stays = before !== undefined && after !== undefined && this.#filesAlike(before, after);
    if (stays && this.#followedShapes.every((shape) => sharesSelected(shape, before, after))) return;
    const was = before ? this.#index.keysOf(before) : [];
    const is = stays ? was : after ? this.#index.keysOf(after) : [];
    const movedField = (): string =>
      before && after
        ? (this.#index.selection?.changedField(before, after) ?? "metadata.ownerReferences")
        : "metadata.uid";
    for (const under of was) if (!is.includes(under)) this.bucket(under).edit(edit, false, movedField, this.#graph);
    for (const under of is) this.bucket(under).edit(edit, true, movedField, this.#graph);
  }

  #filesAlike(before: KubeObject, after: KubeObject): boolean {
    if (this.#filedBy) return this.#filedBy.every((shape) => sharesSelected(shape, before, after));
    return (
      before.metadata.uid === after.metadata.uid && before.metadata.ownerReferences === after.metadata.ownerReferences
    );
  }
}
