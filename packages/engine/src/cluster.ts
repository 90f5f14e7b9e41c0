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
  AlertReport,
  BlockingFault,
  Catalog,
  ClusterGpus,
  Diagnosis,
  ObjectRef,
  Place,
  ReadinessView,
  Release,
  Verdict,
} from "@muster/readiness/rules";
import { Alerting } from "./alerting.js";
import { declaredBy } from "./cache/kept.js";
import { afterDueWork, catchUpFor } from "./catch-up.js";
import type { ClusterPlan, Control, PlanFilter, PreparedControl } from "./control.js";
import { Evidence } from "./evidence/evidence.js";
import { GateReader } from "./evidence/gate.js";
import type { Labelled } from "./evidence/gate.js";
import { readingOf } from "./evidence/preflight.js";
import type { Batch } from "./feed.js";
import { Feeds } from "./feeds.js";
import type { ReadLive } from "./graph/live-reads.js";
import { silent } from "./observability.js";
import type { Logger } from "./observability.js";
import type { EvidenceWanted, Located, Questions, Scope } from "./questions.js";
import { WorkQueue } from "./queue.js";
import { Reflectors } from "./reflectors.js";
import { rowTest } from "./row-filter.js";
import type { RowFilter } from "./row-filter.js";
import type { Row } from "./rows.js";
import type { Counts, Statistics } from "./statistics.js";
import { Store } from "./store.js";
import type { Tracker } from "./tracker.js";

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
  readonly #feeds: Feeds;
  readonly #counts: Counts = { events: 0, filteredEvents: 0, writes: 0, failedWrites: 0 };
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
    const ownerKinds = (): Kind[] => this.#feeds.ownerKinds;
    this.#gate = new GateReader({ cluster: place.cluster, source, store: this.#store, catalog, ownerKinds });
    this.#alerting = new Alerting(catalog, this.#evidence, place);
    this.#queue = new WorkQueue({
      onError: (error) => logger.error({ err: error }, "reconcile failed"),
      onPause: () => this.#feeds.flush(),
    });
    this.#reflectors = new Reflectors(source, catalog, this.#store, this.#counts);
    // A planner must never take a kind that is forbidden for an empty one.
    const planned = new Set(prepared?.selections.map(({ kind }) => kind));
    const watched = catalog.kinds.filter((kind) => !catalog.onDemandKinds.includes(kind));
    const tables = watched.map((kind) => this.#reflectors.hold(kind, catalog.isOptional(kind) && !planned.has(kind)));
    const parts = {
      place,
      catalog,
      source,
      store: this.#store,
      queue: this.#queue,
      reflectors: this.#reflectors,
      tables,
    };
    this.#feeds = new Feeds(parts, { onBatch, onRow: (row, previous) => this.#log(row, previous) });
    this.#control = prepared?.start({ ...parts, logger, counts: this.#counts });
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
    if (!signal.aborted) this.#feeds.open(scope, onBatch, signal);
  }

  async explain(
    { resource, logs = true, ...address }: Located & EvidenceWanted,
    signal: AbortSignal,
  ): Promise<Explanation | undefined> {
    await this.#control?.settled(signal);
    await this.#feeds.topLevel?.catchUp(signal);
    const [found] = await this.#feeds.within({ resource, ...address }, signal, (tracker) => tracker.current());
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
      ? await this.#feeds.within({ resource }, signal, verdictsIn)
      : await verdictsIn(this.#feeds.topLevel);
    const quoted = await this.#evidence.gather(signal, (inTime) => this.#evidence.withLogs(verdicts, logs, inTime));
    return new CauseIndex(quoted, this.#place).faults();
  }

  async alerts(_nothing: undefined, signal: AbortSignal): Promise<AlertReport | undefined> {
    return this.#feeds.topLevel && this.#alerting.report(this.#feeds.topLevel, signal);
  }

  diagnose({ objects }: { objects: readonly ObjectRef[] }, signal: AbortSignal): Promise<(Diagnosis | undefined)[]> {
    return this.#alerting.diagnose(objects, signal);
  }

  async addresses(resource: Resource, signal: AbortSignal): Promise<Address[]> {
    // No name is a slash, so this holds the kind without judging any of it.
    return this.#feeds.within({ resource, name: "/" }, signal, () =>
      [...this.#store.table(this.#feeds.kindFor(resource)).objects.values()].map(
        (object) => identityOf(object).metadata,
      ),
    );
  }

  /** With the owners that a dump names and does not hold, since they can be explained. */
  async discover(_nothing: undefined, signal: AbortSignal): Promise<readonly Resource[]> {
    const served = await this.#source.discover(signal);
    const ids = new Set(served.map(kindId));
    const named = this.#feeds.ownerKinds.filter(({ id }) => !ids.has(id));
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
    const judged = { rule: this.#catalog.ruleFor(this.#feeds.kindFor(object.resource)), key: keyOf(object) };
    return this.#feeds.within(object, signal, async (tracker) => {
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
    this.#reflectors.stop();
    this.#queue.stop();
    this.#feeds.close();
    this.#source.close();
  }

  #look<T>(at: (view: ReadinessView) => T): T {
    return this.#evidence.look(undefined, at);
  }

  #causeIndex(): CauseIndex {
    const verdicts = (this.#feeds.topLevel?.current() ?? []).map(({ verdict }) => verdict);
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
