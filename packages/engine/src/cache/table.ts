import { isNewer } from "@muster/kube/source";
import type { SourceEvent, Prune } from "@muster/kube/source";
import { deepEqual, entry, keyOf } from "@muster/predicates";
import type { Coverage, Index, Kind, KubeObject, Query, Selection } from "@muster/predicates";
import { withMaskedTerminations } from "@muster/readiness/rules";
import { Signal } from "../graph/signal.js";
import type { Graph, Trigger } from "../graph/signal.js";
import { IndexTable } from "./index-table.js";
import type { Bucket, Edit } from "./index-table.js";
import { differsOnlyInVersion, keptOf, readsVersion } from "./kept.js";
import type { Kept } from "./kept.js";

/** The cached objects of one kind, cut down to what rules read, with a signal for each look-up made of them. */
export class Table {
  readonly kind: Kind;
  readonly prune: Prune;
  /** Told of each object that comes or goes. */
  readonly onPresence = new Set<(key: string) => void>();
  /** Told of each object that changes at all. */
  readonly onEdit = new Set<(edit: Edit) => void>();
  /** Told after each list, and each loss. */
  readonly onSync = new Set<() => void>();
  /** Changes with the coverage. */
  readonly coverageSignal = new Signal();
  readonly #graph: Graph;
  readonly #kept: Kept;
  readonly #checkedSelections = new WeakSet<Selection<unknown>>();
  readonly #objects = new Map<string, KubeObject>();
  readonly #signals = new Map<Selection<unknown>, Map<string, Signal>>();
  readonly #followers: ((edit: Edit) => void)[] = [];
  readonly #indexes = new Map<Index, IndexTable>();
  #coverage: Coverage = { state: "syncing", message: "not listed yet" };
  /** What it was after the last list. */
  #listed: Coverage = this.#coverage;
  #versionIsRead = false;
  /** How far each watch has come: by namespace, or under "" the one for all. Watches are not ordered among themselves. */
  #reached = new Map<string, string>();

  constructor(kind: Kind, declared: readonly Selection<unknown>[], graph: Graph) {
    this.kind = kind;
    this.#kept = keptOf(kind, declared);
    const { prune } = this.#kept;
    this.prune = Object.assign((object: KubeObject) => prune(object), { cache: this.#objects, healthy: prune.healthy });
    // Only a live source asks, and working it out would slow down each command that reads a dump.
    Object.defineProperty(this.prune, "mask", { get: () => prune.mask });
    this.#graph = graph;
  }

  get objects(): ReadonlyMap<string, KubeObject> {
    return this.#objects;
  }

  get coverage(): Coverage {
    return this.#coverage;
  }

  /** Whether the write that gave this resource version has reached the cache. */
  hasSeen(resourceVersion: string, namespace?: string): boolean {
    return !isNewer(resourceVersion, this.#reached.get(this.#watchOf(namespace)) ?? "");
  }

  /** The signals and buckets that are held, for finding leaks. */
  get held(): number {
    return [...this.#signals.values(), ...this.#indexes.values()].reduce((sum, { size }) => sum + size, 0);
  }

  /** Changes when the object comes, goes, or changes in a selected field. */
  objectSignal(selection: Selection<unknown>, key: string): Signal {
    const signals = entry(this.#signals, selection, () => {
      const byKey = new Map<string, Signal>();
      this.follow(
        selection,
        (changed) => byKey.get(changed),
        (signal, trigger) => this.#graph.change(signal, trigger),
      );
      return byKey;
    });
    return entry(signals, key, () => new Signal(signals, key));
  }

  listSignal(selection: Selection<unknown>, where: Query): Signal {
    return this.bucket(where, this.#checked(selection)).listSignal(selection);
  }

  /** With a selection, the bucket is also told of its objects' changes in that. */
  bucket({ index, key }: Query, followed?: Selection<unknown>): Bucket {
    return this.#indexTable(index).bucket(key, followed);
  }

  /** Calls `onChange` whenever an object for which `find` has something comes, goes, or changes in a selected field. */
  follow<T>(
    selection: Selection<unknown>,
    find: (key: string) => T | undefined,
    onChange: (found: T, trigger: Trigger) => void,
  ): void {
    this.#checked(selection);
    this.#followers.push((edit) => {
      const found = find(edit.key);
      const field = found === undefined ? undefined : selection.changedField(edit.before, edit.after);
      if (found !== undefined && field !== undefined) onChange(found, edit.trigger(field));
    });
  }

  /** An index is built when it is first asked. */
  #indexTable(index: Index): IndexTable {
    return entry(this.#indexes, index, () => {
      if (index.selection) this.#checked(index.selection);
      return new IndexTable(index, this.#objects, this.#graph);
    });
  }

  apply(change: SourceEvent): void {
    switch (change.type) {
      case "applied":
      case "deleted":
        this.#reached.set(
          this.#watchOf(change.object.metadata.namespace),
          change.object.metadata.resourceVersion ?? "",
        );
        return this.#set(keyOf(change.object.metadata), change.type === "applied" ? change.object : undefined);
      case "listed":
        this.#reached = new Map(change.namespaces ?? [["", change.resourceVersion ?? ""]]);
        this.#replace(change.objects);
        this.#listed = {
          state: "synced",
          ...(change.partial && { partial: true }),
          ...(change.version && { version: change.version }),
          ...(change.namespaces && { namespaces: [...change.namespaces.keys()] }),
        };
        return this.#cover(this.#listed);
      case "unserved":
      case "omitted":
        // A kind that has never been readable holds only stubs, which are no business of the source.
        if ("forbidden" in change) return this.#cover({ state: "omitted", forbidden: change.forbidden });
        this.#replace([]);
        return this.#cover({ state: change.type });
      case "lagging":
        return this.#cover({ state: "unreachable", message: change.message });
      case "caught-up":
        return this.#cover(this.#listed);
      case "lost":
        if (change.objects) this.#replace(change.objects);
        // The objects stay, so that they can be listed as unknown and do not look deleted.
        return this.#cover({ state: change.reason, message: change.message });
    }
  }

  /** For a kind that is left out: the owners that objects of other kinds name. */
  holdStubs(stubs: readonly KubeObject[]): void {
    if (this.coverage.state === "omitted") this.#replace(stubs);
  }

  #watchOf(namespace = ""): string {
    return this.#reached.has(namespace) ? namespace : "";
  }

  #replace(objects: readonly KubeObject[]): void {
    if (this.#objects.size === 0) return objects.forEach((object) => this.#set(keyOf(object.metadata), object));
    // In a relist most are the very objects that are cached, and then not even their keys are needed.
    const news = new Set(objects);
    const outdated: string[] = [];
    this.#objects.forEach((object, key) => news.delete(object) || outdated.push(key));
    const listed = new Map([...news].map((object) => [keyOf(object.metadata), object]));
    for (const key of outdated) if (!listed.has(key)) this.#set(key, undefined);
    for (const [key, object] of listed) {
      const cached = this.#objects.get(key);
      if (!cached || !deepEqual(cached, object)) this.#set(key, object);
    }
  }

  #set(key: string, given: KubeObject | undefined): void {
    const after = given && withMaskedTerminations(given);
    const before = this.#objects.get(key);
    const object = after ?? before;
    if (!object) return;
    if (after) this.#objects.set(key, after);
    else this.#objects.delete(key);

    const edit: Edit = {
      key,
      before,
      after,
      trigger: (field) => ({ object: `${object.kind}/${object.metadata.name}`, field }),
    };
    // Most updates touch nothing that is kept but the version, and then no selection need be asked.
    if (this.#versionIsRead || !before || !after || !differsOnlyInVersion(before, after)) {
      for (const follower of this.#followers) follower(edit);
      for (const index of this.#indexes.values()) index.edit(edit);
    }
    if (!before || !after) for (const listener of this.onPresence) listener(key);
    for (const listener of this.onEdit) listener(edit);
  }

  #cover(coverage: Coverage): void {
    const changed = !deepEqual(coverage, this.#coverage);
    this.#coverage = coverage;
    if (changed) {
      this.#graph.coverageChanges++;
      this.#graph.change(this.coverageSignal, { field: `${this.kind.plural} are ${coverage.state}` });
    }
    for (const listener of this.onSync) listener();
  }

  #checked(selection: Selection<unknown>): Selection<unknown> {
    if (this.#checkedSelections.has(selection)) return selection;
    this.#kept.check(selection);
    this.#checkedSelections.add(selection);
    this.#versionIsRead ||= readsVersion(selection);
    return selection;
  }
}
