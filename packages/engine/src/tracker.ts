import { deepEqual, identityOf } from "@muster/predicates";
import type { Address, Kind, KubeObject, Rule } from "@muster/predicates";
import type { Ref, Status } from "@muster/readiness";
import { basicsOf, ifVisible, phaseOf, statusOf } from "@muster/readiness/rules";
import type { Place, Verdict } from "@muster/readiness/rules";
import type { Edit } from "./cache/index-table.js";
import type { Trigger } from "./graph/signal.js";
import { LagFilter } from "./lag-filter.js";
import { objectAttributes, tracer } from "./observability.js";
import { stretchMs } from "./queue.js";
import type { Task, WorkQueue } from "./queue.js";
import type { StoreRecorder } from "./recorder.js";
import { withHistory, calmAt } from "./rows.js";
import type { Row } from "./rows.js";
import { recordReconcile } from "./statistics.js";
import { statusLabels } from "./status-labels.js";
import type { Observation, Store } from "./store.js";

/** Which objects of a kind to keep statuses of, and by which rule. */
export interface TrackedKind {
  readonly kind: Kind;
  readonly rule: Rule<Verdict>;
  readonly at?: Partial<Address>;
  readonly only?: Rule<boolean>;
  /** For objects whose owners show that `only` would say no. */
  readonly skips?: (object: KubeObject) => boolean;
}

export interface TrackerOptions {
  readonly store: Store;
  readonly queue: WorkQueue;
  readonly place: Place;
  /** The keys of the labels that statuses carry. */
  readonly statusLabels?: readonly string[] | undefined;
  /** A tracker that has been running for longer, and may know an object's past. */
  readonly olderTracker?: (() => Tracker | undefined) | undefined;
  /** Called within the reconcile's span. */
  readonly onRow: (row: Row, previous: Row | undefined) => void;
  readonly onRemoved: (ref: Ref) => void;
  /** An object that has had a row is gone. A row is also removed when its object merely stops being top-level. */
  readonly onDeleted?: (ref: Ref) => void;
}

interface Reading {
  readonly verdict: Verdict;
  readonly uid: string;
  readonly labels: Row["labels"];
  readonly carried: Status["labels"];
  readonly notices: ReturnType<StoreRecorder["notices"]>;
}

/** Keeps the statuses of some objects current, and reports each one that changes. */
export class Tracker {
  readonly #tracked = new Map<Kind, Map<string, Tracked>>();
  readonly #stops: (() => void)[] = [];
  readonly #options: TrackerOptions;

  constructor(subjects: readonly TrackedKind[], options: TrackerOptions) {
    this.#options = options;
    for (const subject of subjects) this.add(subject);
  }

  add(subject: TrackedKind): void {
    const table = this.#options.store.table(subject.kind);
    const tracked = new Map<string, Tracked>();
    const notice = ({ key, after }: Pick<Edit, "key" | "after">): void => {
      if (!after || tracked.has(key) || subject.skips?.(after)) return;
      const address = identityOf(after).metadata;
      if (isAt(address, subject.at))
        tracked.set(key, new Tracked(subject, key, address, this.#options, () => tracked.delete(key)));
    };
    const noticeIfNew = (edit: Edit): void => {
      const { before, after } = edit;
      if (!before || before.metadata.ownerReferences !== after?.metadata.ownerReferences) notice(edit);
    };
    for (const [key, after] of table.objects) notice({ key, after });
    table.onEdit.add(noticeIfNew);
    this.#tracked.set(subject.kind, tracked);
    this.#stops.push(() => table.onEdit.delete(noticeIfNew));
  }

  /** Does the evaluations that `current` would, a little at a time: other clusters share the thread. */
  async catchUp(signal: AbortSignal): Promise<void> {
    let until = performance.now() + stretchMs;
    for (const tracked of this.#tracked.values()) {
      for (const one of tracked.values()) {
        one.evaluate();
        if (performance.now() < until) continue;
        await new Promise((resolve) => setImmediate(resolve));
        signal.throwIfAborted();
        until = performance.now() + stretchMs;
      }
    }
  }

  /** As of now, without waiting for the queue. */
  current(kind?: Kind, key?: string): { readonly verdict: Verdict; readonly row: Row }[] {
    const tables = kind ? [this.#tracked.get(kind)] : [...this.#tracked.values()];
    const all = tables.flatMap((tracked) =>
      key === undefined ? [...(tracked?.values() ?? [])] : (tracked?.get(key) ?? []),
    );
    return all.flatMap((tracked) => tracked.current() ?? []);
  }

  close(): void {
    for (const stop of this.#stops) stop();
    for (const tracked of this.#tracked.values()) for (const one of tracked.values()) one.close();
  }
}

function withNotices(status: Status, notices: Reading["notices"]): Status {
  const mentions = [...(status.mentions ?? []), ...notices.mentions];
  return { ...status, warnings: [...status.warnings, ...notices.warnings], ...(mentions.length > 0 && { mentions }) };
}

function isAt(address: Address, { namespace, name }: Partial<Address> = {}): boolean {
  return (
    (!namespace || address.namespace === "" || address.namespace === namespace) && (!name || address.name === name)
  );
}

/** One object's reconciler. It ends itself when the object is gone. */
class Tracked implements Task {
  readonly #subject: TrackedKind;
  readonly #key: string;
  readonly #address: Address;
  readonly #options: TrackerOptions;
  readonly #onGone: () => void;
  readonly #observation: Observation<Reading | undefined>;
  #trigger: Trigger | undefined;
  #included = true;
  #row: Row | undefined;
  #removedAs: Ref | undefined;
  readonly #lag = new LagFilter();

  constructor(subject: TrackedKind, key: string, address: Address, options: TrackerOptions, onGone: () => void) {
    this.#subject = subject;
    this.#key = key;
    this.#address = address;
    this.#options = options;
    this.#onGone = onGone;
    this.#observation = options.store.observe(
      (recorder) => this.#look(recorder),
      (trigger) => this.#wake(trigger),
    );
    this.#wake({ object: `${subject.kind.kind}/${address.name}`, field: "metadata.uid" });
  }

  run(): void {
    const { kind } = this.#subject.kind;
    const attributes = objectAttributes(this.#options.place.cluster, { kind, ...this.#address }, this.#trigger);
    this.#trigger = undefined;
    // A root span: whichever request happened to start the queue is not its cause.
    tracer.startActiveSpan(`reconcile ${kind}`, { attributes, root: true }, (span) => {
      const began = performance.now();
      try {
        this.#reconcile();
        span.setAttributes({ "muster.state": this.#row?.status.state, "muster.reason": this.#row?.status.reason });
      } finally {
        recordReconcile((performance.now() - began) / 1000);
        span.end();
      }
    });
  }

  evaluate(): void {
    this.#observation.read();
  }

  current(): { verdict: Verdict; row: Row } | undefined {
    const reading = this.#observation.read();
    return reading && { verdict: reading.verdict, row: this.#rowOf(reading) };
  }

  close(): void {
    this.#options.queue.remove(this);
    this.#observation.close();
    this.#onGone();
  }

  #wake(trigger: Trigger): void {
    this.#trigger ??= trigger;
    this.#options.queue.add(this);
  }

  #reconcile(): void {
    const previous = this.#row;
    const { row, againInMs } = this.#lag.filter(previous, this.current(), performance.now());
    if (againInMs !== undefined) this.#options.queue.add(this, againInMs);
    this.#row = row;
    if (row?.status.flapping) this.#options.queue.add(this, calmAt(row) - Date.now());
    if (row && !deepEqual(row, previous)) this.#options.onRow(row, previous);
    if (!row && previous) this.#options.onRemoved((this.#removedAs = previous.status.ref));
    const { objects, coverage } = this.#options.store.table(this.#subject.kind);
    if (objects.has(this.#key)) return;
    // A stub goes with the last child that names it, which says nothing of the owner.
    if (this.#removedAs && coverage.state !== "omitted") this.#options.onDeleted?.(this.#removedAs);
    this.close();
  }

  #rowOf({ verdict, uid, labels, carried, notices }: Reading): Row {
    const previous = this.#row ?? this.#options.olderTracker?.()?.current(this.#subject.kind, this.#key)[0]?.row;
    const own = statusOf(verdict, this.#options.place);
    if (carried) Object.assign(own, { labels: carried });
    const status = notices.warnings.length > 0 ? withNotices(own, notices) : own;
    const row = status.ready ? { status, uid, labels } : { status, uid, labels, phase: phaseOf(verdict) };
    return withHistory(previous, row, new Date());
  }

  #look(recorder: StoreRecorder): Reading | undefined {
    const { kind, rule, only } = this.#subject;
    const { labels } = basicsOf(kind);
    const object = recorder.object(labels, this.#key);
    if (!object) return undefined;
    // When it cannot be told whether the object belongs in the list, it stays where it was.
    this.#included = !only || (ifVisible(() => recorder.result(only, this.#key)) ?? this.#included);
    const verdict = this.#included ? recorder.result(rule, this.#key) : undefined;
    if (!verdict) return undefined;
    const uid = object.metadata.uid ?? "";
    const notices = recorder.notices(uid);
    const own = ifVisible(() => labels.project(object).metadata.labels) ?? {};
    const carried = statusLabels(this.#options.statusLabels ?? [], own, this.#address.namespace, recorder);
    return { verdict, uid, notices, labels: own, carried };
  }
}
