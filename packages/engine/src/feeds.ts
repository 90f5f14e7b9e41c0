import { createView } from "@muster/predicates";
import type { Kind, KubeObject, Recorder, Resource } from "@muster/predicates";
import { bareGpuPods, ifVisible, Pod } from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import type { ClusterParts } from "./control.js";
import { Feed } from "./feed.js";
import type { Batch, FeedOptions } from "./feed.js";
import { OwnerKinds } from "./owner-kinds.js";
import type { Scope } from "./questions.js";
import type { SyncState } from "./sync-state.js";
import type { TrackedKind, Tracker } from "./tracker.js";

type Parts = Omit<ClusterParts, "logger" | "counts">;

/** One cluster's feeds: that of its top-level objects, and one for each scope that somebody is asking about. */
export class Feeds {
  readonly #parts: Parts;
  readonly #feeds = new Set<Feed>();
  readonly #owners: OwnerKinds;
  readonly #topLevel: Feed;

  constructor(parts: Parts, topLevel: Pick<FeedOptions, "onBatch" | "onRow">) {
    this.#parts = parts;
    parts.reflectors.onCoverage = () => this.#coverageChanged();
    this.#owners = new OwnerKinds({
      ...parts,
      onKind: (kind) => this.#rowsOf(kind).forEach((subject) => this.#topLevel.add(subject)),
      onSettled: () => this.#coverageChanged(),
    });
    const subjects = [...parts.catalog.topLevel.keys()].flatMap((kind) => this.#rowsOf(kind));
    this.#topLevel = this.#add(subjects, {
      ...topLevel,
      tables: parts.tables,
      barePodsIn: (recorder) => countBarePods(recorder, parts.catalog),
    });
  }

  /** Absent until all kinds have reported. */
  get topLevel(): Tracker | undefined {
    return this.#topLevel.tracker;
  }

  get ownerKinds(): Kind[] {
    return this.#owners.kinds;
  }

  kindFor(resource: Resource): Kind {
    return this.#owners.kindOf(resource) ?? this.#parts.catalog.kindFor(resource);
  }

  /** Holds the scope's kind, and feeds its statuses, until the signal is aborted. */
  open({ resource, ...at }: Scope, onBatch: (batch: Batch) => void, signal: AbortSignal): Feed {
    const { catalog, reflectors } = this.#parts;
    const kind = this.kindFor(resource);
    const held = catalog.onDemandKinds.includes(kind) ? catalog.onDemandKinds : [kind];
    const tables = [...new Set([...this.#parts.tables, ...held.map((one) => reflectors.hold(one))])];
    const feed = this.#add([{ kind, at, rule: catalog.ruleFor(kind) }], {
      tables,
      onBatch,
      olderTracker: () => this.topLevel,
    });
    const close = (): void => {
      feed.close();
      this.#feeds.delete(feed);
      for (const one of held) reflectors.release(one);
    };
    signal.addEventListener("abort", close, { once: true });
    return feed;
  }

  /** Answers from a tracker of the scope, as soon as its kind has been listed. */
  async within<T>(scope: Scope, signal: AbortSignal, answer: (tracker: Tracker) => T | Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const done = new AbortController();
    try {
      const tracker = await new Promise<Tracker>((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason as Error), { signal: done.signal });
        const feed: Feed = this.open(scope, () => feed.tracker && resolve(feed.tracker), done.signal);
        if (feed.tracker) resolve(feed.tracker);
      });
      return await answer(tracker);
    } finally {
      done.abort();
    }
  }

  flush(): void {
    for (const feed of this.#feeds) feed.flush();
  }

  close(): void {
    this.#owners.close();
    for (const feed of this.#feeds) feed.close();
  }

  #coverageChanged(): void {
    for (const feed of this.#feeds) feed.coverageChanged();
  }

  #rowsOf(kind: Kind): TrackedKind[] {
    const { catalog, source } = this.#parts;
    if (!kind.namespaced && source.namespaces) return [];
    const skips = (object: KubeObject): boolean => catalog.isNeverTopLevel(kind, object);
    return [{ kind, rule: catalog.ruleFor(kind), only: catalog.topLevelRule(kind), skips }];
  }

  #add(
    subjects: readonly TrackedKind[],
    options: Pick<FeedOptions, "tables" | "barePodsIn" | "onBatch" | "onRow" | "olderTracker">,
  ): Feed {
    const { store, queue, place, catalog, source } = this.#parts;
    const feed = new Feed(subjects, {
      store,
      queue,
      place,
      statusLabels: catalog.statusLabels,
      namespaces: source.namespaces,
      ownersListed: () => this.#owners.settled,
      ...options,
    });
    this.#feeds.add(feed);
    return feed;
  }
}

function countBarePods(recorder: Recorder, catalog: Catalog): SyncState["barePods"] {
  const coverage = recorder.coverage(Pod);
  // Any namespace that is seen will do to ask from: the count is of all of them.
  const namespace = coverage.state === "synced" ? (coverage.namespaces?.[0] ?? "") : "";
  const view = createView(recorder, { apiVersion: "", kind: "", metadata: { name: "", namespace, uid: "" } });
  const pods = ifVisible(() => bareGpuPods(catalog.withVerdicts(view)));
  return pods?.total ? pods : undefined;
}
