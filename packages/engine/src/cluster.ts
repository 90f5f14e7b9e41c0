import type { Source } from "@muster/kube/source";
import { identityOf, keyOf, kindId } from "@muster/predicates";
import type { Address, Kind, KubeObject, Resource } from "@muster/predicates";
import type { Comparison, Explanation, Forecast } from "@muster/readiness";
import {
  catalog as ownCatalog,
  CauseIndex,
  explain,
  gpuPools,
  Node,
  nodeUse,
  preflight,
} from "@muster/readiness/rules";
import type {
  BlockingFault,
  Catalog,
  ClusterGpus,
  Place,
  ReadinessView,
  Release,
  Verdict,
} from "@muster/readiness/rules";
import type { AlertReport, Diagnosis, ObjectRef } from "@muster/readiness/rules";
import { Alerting } from "./alerting.js";
import { declaredBy } from "./cache/kept.js";
import type { Table } from "./cache/table.js";
import { afterDueWork, catchUpFor } from "./catch-up.js";
import type { ClusterPlan, Control, PlanFilter, PreparedControl } from "./control.js";
import { Evidence } from "./evidence/evidence.js";
import { GateReader } from "./evidence/gate.js";
import type { Labelled } from "./evidence/gate.js";
import { readingOf } from "./evidence/preflight.js";
import { Feed } from "./feed.js";
import type { Batch, FeedOptions } from "./feed.js";
import type { ReadLive } from "./graph/live-reads.js";
import { silent } from "./observability.js";
import type { Logger } from "./observability.js";
import { OwnerKinds } from "./owner-kinds.js";
import { WorkQueue } from "./queue.js";
import { Reflectors } from "./reflectors.js";
import { rowTest } from "./row-filter.js";
import type { RowFilter } from "./row-filter.js";
import type { Row } from "./rows.js";
import type { Counts, Statistics } from "./statistics.js";
import { Store } from "./store.js";
import type { TrackedKind, Tracker } from "./tracker.js";

/** Objects of one kind. */
export interface Scope extends Partial<Address> {
  readonly resource: Resource;
}

export interface Located extends Address {
  readonly resource: Resource;
}

export interface EvidenceWanted {
  /** False to read no log. */
  readonly logs?: boolean | undefined;
}

/** What can be asked of a cluster. Arguments and answers are plain data, so it may well live in another thread. */
export interface Questions {
  /** Undefined if there is no such object. */
  explain(object: Located & EvidenceWanted, signal: AbortSignal): Promise<Explanation | undefined>;
  /** The root causes of the objects that match: top-level ones, unless a resource is given. */
  faults(
    filter: RowFilter & EvidenceWanted & { readonly resource?: Resource | undefined },
    signal: AbortSignal,
  ): Promise<BlockingFault[]>;
  /** Undefined until everything has been listed. */
  alerts(nothing: undefined, signal: AbortSignal): Promise<AlertReport | undefined>;
  /** For the first objects of causes that `alerts` has just given. */
  diagnose(what: { readonly objects: readonly ObjectRef[] }, signal: AbortSignal): Promise<(Diagnosis | undefined)[]>;
  addresses(resource: Resource, signal: AbortSignal): Promise<Address[]>;
  discover(nothing: undefined, signal: AbortSignal): Promise<readonly Resource[]>;
  /** Asks the API server, not the cache. */
  confirm(object: Located, signal: AbortSignal): Promise<{ uid: string; generation: number } | undefined>;
  /** Whether the object is ready once the watches that its verdict rests on have caught up with `agoMs` ago. */
  readyWhenCaughtUp(object: Located & { readonly agoMs: number }, signal: AbortSignal): Promise<boolean>;
  /** Answered after every batch that is due, also those that a pause of the thread has made so. */
  flush(nothing: undefined, signal: AbortSignal): Promise<void>;
  plan(filter: PlanFilter, signal: AbortSignal): Promise<ClusterPlan>;
  gpus(wanted: { readonly byNode: boolean }, signal: AbortSignal): Promise<ClusterGpus>;
  preflight(what: { readonly manifests: readonly KubeObject[] }, signal: AbortSignal): Promise<Forecast[]>;
  /** Asks the API server whether it holds each manifest. */
  compare(release: Release, signal: AbortSignal): Promise<Comparison[]>;
  workloads(labelled: Labelled, signal: AbortSignal): Promise<Comparison[]>;
  /** Whether the watches of this kind, or else of all workloads, have brought every write so far. */
  catchUp(resource: Resource | undefined, signal: AbortSignal): Promise<boolean>;
}

export interface ClusterOptions {
  readonly place: Place;
  readonly source: Source;
  /** By default, Muster's own rules. */
  readonly catalog?: Catalog | undefined;
  readonly logger?: Logger;
  /** Whether it may read the logs of root causes. */
  readonly logs?: boolean | undefined;
  /** Gets the top-level objects. */
  readonly onBatch: (batch: Batch) => void;
  /** Without it the cluster can neither plan nor write. */
  readonly control?: ((catalog: Catalog) => PreparedControl) | undefined;
}

/** One cluster, from its objects to its verdicts. It starts at once, and owns its source. */
export class Cluster implements Questions {
  readonly #place: Place;
  readonly #source: Source;
  readonly #catalog: Catalog;
  readonly #logger: Logger;
  readonly #store: Store;
  readonly #queue: WorkQueue;
  readonly #reflectors: Reflectors;
  readonly #tables: readonly Table[];
  readonly #feeds = new Set<Feed>();
  readonly #counts: Counts = { events: 0, filteredEvents: 0, writes: 0, failedWrites: 0 };
  readonly #owners: OwnerKinds;
  readonly #topLevel: Feed;
  readonly #evidence: Evidence;
  readonly #gate: GateReader;
  readonly #alerting: Alerting;
  readonly #control: Control | undefined;

  constructor({
    place,
    source,
    catalog = ownCatalog,
    logger = silent,
    logs = false,
    onBatch,
    control,
  }: ClusterOptions) {
    this.#place = place;
    this.#source = source;
    this.#catalog = catalog;
    this.#logger = logger;
    const prepared = control?.(catalog);
    const declared = declaredBy(catalog, prepared?.selections);
    this.#store = new Store({ declared, frozenAt: source.now ?? source.takenAt, read: wholeObjectsOf(source) });
    this.#evidence = new Evidence({ place, source, store: this.#store, catalog, logs });
    const ownerKinds = (): Kind[] => this.#owners.kinds;
    this.#gate = new GateReader({ cluster: place.cluster, source, store: this.#store, catalog, ownerKinds });
    this.#alerting = new Alerting(catalog, this.#evidence, place);
    this.#queue = new WorkQueue({
      onError: (error) => logger.error({ err: error }, "reconcile failed"),
      onPause: () => this.#feeds.forEach((feed) => feed.flush()),
    });
    this.#reflectors = new Reflectors(source, catalog, this.#store, ({ type }, mattered) => {
      if (type !== "applied" && type !== "deleted") return this.#feeds.forEach((feed) => feed.coverageChanged());
      this.#counts.events++;
      if (!mattered) this.#counts.filteredEvents++;
    });
    // A planner must never take a kind that is forbidden for an empty one.
    const planned = new Set(prepared?.selections.map(({ kind }) => kind));
    const watched = catalog.kinds.filter((kind) => !catalog.onDemandKinds.includes(kind));
    this.#tables = watched.map((kind) => this.#reflectors.hold(kind, catalog.isOptional(kind) && !planned.has(kind)));
    this.#owners = new OwnerKinds({
      catalog,
      source,
      store: this.#store,
      queue: this.#queue,
      reflectors: this.#reflectors,
      onKind: (kind) => this.#rowsOf(kind).forEach((subject) => this.#topLevel.add(subject)),
      onSettled: () => this.#feeds.forEach((feed) => feed.coverageChanged()),
    });
    this.#topLevel = this.#openFeed(
      [...catalog.topLevel.keys()].flatMap((kind) => this.#rowsOf(kind)),
      {
        tables: this.#tables,
        countsBarePods: true,
        onBatch,
        onRow: (row, previous) => this.#log(row, previous),
      },
    );
    const parts = { store: this.#store, queue: this.#queue, reflectors: this.#reflectors, tables: this.#tables };
    this.#control = prepared?.start({ place, catalog, source, logger, counts: this.#counts, ...parts });
  }

  /** How often a rule has run. */
  get evaluations(): number {
    return this.#store.evaluations;
  }

  get statistics(): Statistics {
    const { traffic = { lastContactAt: 0, watchRestarts: 0 } } = this.#source;
    const lags = this.#source.lags?.();
    return { ...this.#counts, ...traffic, lags, evaluations: this.evaluations, queueDepth: this.#queue.depth };
  }

  /** Sends the statuses in scope, then their changes. A kind that no rule reads is followed just for the while. */
  watch(scope: Scope, onBatch: (batch: Batch) => void, signal: AbortSignal): void {
    if (!signal.aborted) this.#watch(scope, onBatch, signal);
  }

  async explain(
    { resource, logs = true, ...address }: Located & EvidenceWanted,
    signal: AbortSignal,
  ): Promise<Explanation | undefined> {
    await this.#control?.settled(signal);
    await this.#topLevel.tracker?.catchUp(signal);
    const [found] = await this.#within({ resource, ...address }, signal, (tracker) => tracker.current());
    if (!found) return undefined;
    const causes = this.#causeIndex();
    return this.#evidence.gather(signal, async (inTime) => {
      const [[verdict = found.verdict], rollouts] = await Promise.all([
        this.#evidence.withLogs([found.verdict], logs, inTime),
        this.#evidence.rollouts(found.verdict, inTime),
      ]);
      return {
        ...explain(verdict, causes, this.#place),
        ...found.row.status,
        ...(rollouts.length > 0 && { rollouts }),
        ...(kindId(resource) === Node.id && this.#look((view) => nodeUse(address.name, view, this.#place))),
      };
    });
  }

  async faults(
    { resource, logs = true, ...filter }: RowFilter & EvidenceWanted & { resource?: Resource | undefined },
    signal: AbortSignal,
  ): Promise<BlockingFault[]> {
    const matches = rowTest(filter);
    const verdictsIn = async (tracker: Tracker | undefined): Promise<Verdict[]> => {
      await tracker?.catchUp(signal);
      return (tracker?.current() ?? []).filter(({ row }) => matches(row)).map(({ verdict }) => verdict);
    };
    const verdicts = resource
      ? await this.#within({ resource }, signal, verdictsIn)
      : await verdictsIn(this.#topLevel.tracker);
    const quoted = await this.#evidence.gather(signal, (inTime) => this.#evidence.withLogs(verdicts, logs, inTime));
    return new CauseIndex(quoted, this.#place).faults();
  }

  async alerts(_nothing: undefined, signal: AbortSignal): Promise<AlertReport | undefined> {
    return this.#topLevel.tracker && this.#alerting.report(this.#topLevel.tracker, signal);
  }

  diagnose({ objects }: { objects: readonly ObjectRef[] }, signal: AbortSignal): Promise<(Diagnosis | undefined)[]> {
    return this.#alerting.diagnose(objects, signal);
  }

  async addresses(resource: Resource, signal: AbortSignal): Promise<Address[]> {
    // No name is a slash, so this holds the kind without judging any of it.
    return this.#within({ resource, name: "/" }, signal, () =>
      [...this.#store.table(this.#kindFor(resource)).objects.values()].map((object) => identityOf(object).metadata),
    );
  }

  /** With the owners that a dump names and does not hold, since they can be explained. */
  async discover(_nothing: undefined, signal: AbortSignal): Promise<readonly Resource[]> {
    const served = await this.#source.discover(signal);
    const ids = new Set(served.map(kindId));
    const named = this.#owners.kinds.filter(({ id }) => !ids.has(id));
    return [
      ...served,
      ...named.map(({ group, kind, plural, versions, namespaced }) => ({ group, kind, plural, versions, namespaced })),
    ];
  }

  async confirm(
    { resource, ...address }: Located,
    signal: AbortSignal,
  ): Promise<{ uid: string; generation: number } | undefined> {
    const object = await this.#source.read(resource, address, signal);
    if (!object) return undefined;
    const { uid = "", generation } = object.metadata;
    return { uid, generation: typeof generation === "number" ? generation : 0 };
  }

  readyWhenCaughtUp({ agoMs, ...object }: Located & { agoMs: number }, signal: AbortSignal): Promise<boolean> {
    const since = performance.now() - agoMs;
    const judged = { rule: this.#catalog.ruleFor(this.#kindFor(object.resource)), key: keyOf(object) };
    return this.#within(object, signal, async (tracker) => {
      const caughtUp = await catchUpFor(judged, since, { source: this.#source, store: this.#store }, signal);
      return caughtUp && tracker.current()[0]?.row.status.ready === true;
    });
  }

  flush(): Promise<void> {
    return afterDueWork(this.#queue);
  }

  async plan(filter: PlanFilter, signal: AbortSignal): Promise<ClusterPlan> {
    if (!this.#control) throw new Error(`Cluster ${this.#place.cluster} was started without its controllers`);
    return this.#control.plan(filter, signal);
  }

  gpus({ byNode }: { readonly byNode: boolean }): Promise<ClusterGpus> {
    return Promise.resolve().then(() => this.#look((view) => gpuPools(view, this.#place, byNode)));
  }

  preflight({ manifests }: { readonly manifests: readonly KubeObject[] }, signal: AbortSignal): Promise<Forecast[]> {
    const cluster = { place: this.#place, hooks: this.#catalog.hooks, ...readingOf(this.#source, signal) };
    return preflight(manifests, { ...cluster, look: (at) => this.#look(at) });
  }

  compare(release: Release, signal: AbortSignal): Promise<Comparison[]> {
    return this.#gate.compare(release, signal);
  }

  workloads(labelled: Labelled, signal: AbortSignal): Promise<Comparison[]> {
    return this.#gate.workloads(labelled, signal);
  }

  async catchUp(resource: Resource | undefined, signal: AbortSignal): Promise<boolean> {
    const isCurrent = await this.#gate.catchUp(resource, signal);
    await this.flush();
    return isCurrent;
  }

  /** Starts no more writes, and waits for those that are on their way. */
  async drain(): Promise<void> {
    await this.#control?.drain();
  }

  close(): void {
    this.#control?.close();
    this.#owners.close();
    this.#reflectors.stop();
    this.#queue.stop();
    for (const feed of this.#feeds) feed.close();
    this.#source.close();
  }

  #look<T>(at: (view: ReadinessView) => T): T {
    return this.#evidence.look(undefined, at);
  }

  #kindFor(resource: Resource): Kind {
    return this.#owners.kindOf(resource) ?? this.#catalog.kindFor(resource);
  }

  #rowsOf(kind: Kind): TrackedKind[] {
    const catalog = this.#catalog;
    if (!kind.namespaced && this.#source.namespaces) return [];
    const skips = (object: KubeObject): boolean => catalog.isNeverTopLevel(kind, object);
    return [{ kind, rule: catalog.ruleFor(kind), only: catalog.topLevelRule(kind), skips }];
  }

  #openFeed(
    subjects: readonly TrackedKind[],
    options: Pick<FeedOptions, "tables" | "countsBarePods" | "onBatch" | "onRow" | "olderTracker">,
  ): Feed {
    const feed = new Feed(subjects, {
      store: this.#store,
      queue: this.#queue,
      place: this.#place,
      statusLabels: this.#catalog.statusLabels,
      namespaces: this.#source.namespaces,
      ownersListed: () => this.#owners.settled,
      ...options,
    });
    this.#feeds.add(feed);
    return feed;
  }

  #watch({ resource, ...at }: Scope, onBatch: (batch: Batch) => void, signal: AbortSignal): Feed {
    const kind = this.#kindFor(resource);
    const { onDemandKinds } = this.#catalog;
    const held = onDemandKinds.includes(kind) ? onDemandKinds : [kind];
    const tables = [...new Set([...this.#tables, ...held.map((one) => this.#reflectors.hold(one))])];
    const feed = this.#openFeed([{ kind, at, rule: this.#catalog.ruleFor(kind) }], {
      tables,
      onBatch,
      olderTracker: () => this.#topLevel.tracker,
    });
    const close = (): void => {
      feed.close();
      this.#feeds.delete(feed);
      for (const one of held) this.#reflectors.release(one);
    };
    signal.addEventListener("abort", close, { once: true });
    return feed;
  }

  /** Answers from a tracker of the scope, as soon as its kind has been listed. */
  async #within<T>(scope: Scope, signal: AbortSignal, answer: (tracker: Tracker) => T | Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const done = new AbortController();
    try {
      const tracker = await new Promise<Tracker>((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason as Error), { signal: done.signal });
        const feed: Feed = this.#watch(scope, () => feed.tracker && resolve(feed.tracker), done.signal);
        if (feed.tracker) resolve(feed.tracker);
      });
      return await answer(tracker);
    } finally {
      done.abort();
    }
  }

  #causeIndex(): CauseIndex {
    const verdicts = (this.#topLevel.tracker?.current() ?? []).map(({ verdict }) => verdict);
    return new CauseIndex(verdicts, this.#place);
  }

  #log({ status }: Row, previous: Row | undefined): void {
    const { ref, state, reason, message, serving } = status;
    const fields = { namespace: ref.namespace, object: `${ref.kind}/${ref.name}`, state, reason, detail: message };
    if (previous && previous.status.state !== state)
      this.#logger.info({ ...fields, serving, was: previous.status.state }, "state changed");
    else this.#logger.debug(fields, "judged");
  }
}

function wholeObjectsOf(source: Source): ReadLive {
  return async (kind, address, signal) => {
    const object = await source.read(kind, address, signal);
    if (object && source.takenAt) throw new Error("a file made by muster dump leaves out templates and settings");
    return object;
  };
}
