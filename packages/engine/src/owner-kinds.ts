import type { Source } from "@muster/kube/source";
import { entry, kindId } from "@muster/predicates";
import type { Kind, KubeObject, Resource } from "@muster/predicates";
import { controllerStub, guessedResource, mostOwnerKinds, stubIn } from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import type { Table } from "./cache/table.js";
import type { Task, WorkQueue } from "./queue.js";
import type { Reflectors } from "./reflectors.js";
import type { Store } from "./store.js";

interface Parts {
  readonly catalog: Catalog;
  readonly source: Source;
  readonly store: Store;
  readonly queue: WorkQueue;
  readonly reflectors: Reflectors;
  /** Told of a kind that no system knows, once it has been listed or refused. */
  readonly onKind: (kind: Kind) => void;
  readonly onSettled: () => void;
}

/** The owners of one kind that cached objects name, by uid. */
type Named = Map<string, { readonly stub: KubeObject; children: number }>;

/**
 * Follows the kinds that turn up as controllers of pods and workloads, and of those in turn.
 * Where such a kind cannot be read, its table is filled with what the children's references say.
 */
export class OwnerKinds {
  readonly #parts: Parts;
  readonly #named = new Map<string, Named>();
  /** By id: the systems' optional kinds, and the unknown ones that have turned up. */
  readonly #tables = new Map<string, Table>();
  /** The kinds that systems judge. Only the optional ones may be unreadable while the cluster is in sync. */
  readonly #known: ReadonlyMap<string, Kind>;
  readonly #awaited = new Set<string>();
  readonly #outdated = new Set<string>();
  readonly #closed = new AbortController();
  readonly #refill: Task = { run: () => this.#fillStubs() };
  #discovery: Promise<readonly Resource[]> | undefined;

  constructor(parts: Parts) {
    const { catalog, store } = parts;
    this.#parts = parts;
    this.#known = new Map(catalog.kinds.filter((kind) => catalog.isJudged(kind)).map((kind) => [kind.id, kind]));
    for (const kind of catalog.podKinds) {
      this.#watchChildren(store.table(kind));
      if (catalog.isOptional(kind)) this.#keepStubs(store.table(kind));
    }
  }

  /** No owner's kind is still being looked up or listed. */
  get settled(): boolean {
    return this.#awaited.size + this.#outdated.size === 0;
  }

  /** The kinds that have owners in the cache, be it only as stubs. */
  get kinds(): Kind[] {
    return [...this.#tables].flatMap(([id, { kind }]) => (this.#named.get(id)?.size ? [kind] : []));
  }

  kindOf(resource: Resource): Kind | undefined {
    return this.#tables.get(kindId(resource))?.kind;
  }

  close(): void {
    this.#closed.abort();
  }

  #watchChildren(table: Table): void {
    for (const object of table.objects.values()) this.#count(object, 1);
    table.onEdit.add(({ before, after }) => {
      if (before?.metadata.ownerReferences === after?.metadata.ownerReferences) return;
      if (after) this.#count(after, 1);
      if (before) this.#count(before, -1);
    });
  }

  #count(child: KubeObject, change: 1 | -1): void {
    const stub = controllerStub(child);
    if (!stub) return;
    const id = kindId(stub);
    if (this.#known.has(id) && !this.#tables.has(id)) return;
    if (!this.#named.has(id)) {
      if (change < 0 || (!this.#known.has(id) && this.#named.size >= mostOwnerKinds)) return;
      if (!this.#known.has(id)) void this.#follow(id, stub);
    }
    const named = entry(this.#named, id, () => new Map());
    const owner = entry(named, stub.metadata.uid ?? "", () => ({ stub, children: 0 }));
    owner.children += change;
    if (owner.children <= 0) named.delete(stub.metadata.uid ?? "");
    if (owner.children <= 1) this.#stubsChanged(id);
  }

  async #follow(id: string, stub: KubeObject): Promise<void> {
    const { catalog, store, reflectors, onKind, onSettled } = this.#parts;
    this.#awaited.add(id);
    const served = (await this.#discover()).find((resource) => kindId(resource) === id);
    if (this.#closed.signal.aborted) return;
    const kind = catalog.kindFor(served ?? guessedResource(stub));
    const table = reflectors.hold(kind, true);
    this.#keepStubs(table);
    this.#watchChildren(table);
    const publish = (): void => {
      if (table.coverage.state === "syncing") return;
      table.onSync.delete(publish);
      this.#awaited.delete(id);
      store.ownerKinds.add(kind);
      onKind(kind);
      onSettled();
    };
    table.onSync.add(publish);
    publish();
  }

  /** Kinds that turn up together share one request. A later one asks again, since its CRD may be new. */
  #discover(): Promise<readonly Resource[]> {
    return (this.#discovery ??= this.#parts.source
      .discover(this.#closed.signal)
      .catch(() => [])
      .finally(() => (this.#discovery = undefined)));
  }

  #keepStubs(table: Table): void {
    this.#tables.set(table.kind.id, table);
    table.onSync.add(() => this.#stubsChanged(table.kind.id));
    this.#stubsChanged(table.kind.id);
  }

  #stubsChanged(id: string): void {
    if (this.#tables.get(id)?.coverage.state !== "omitted" || !this.#named.has(id)) return;
    this.#outdated.add(id);
    this.#parts.queue.add(this.#refill);
  }

  #fillStubs(): void {
    for (const id of this.#outdated) {
      const table = this.#tables.get(id);
      table?.holdStubs([...(this.#named.get(id)?.values() ?? [])].map(({ stub }) => stubIn(table.kind, stub)));
    }
    this.#outdated.clear();
    this.#parts.onSettled();
  }
}
