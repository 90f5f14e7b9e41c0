import type { ObjectChange, Note, Target } from "@muster/controllers";
import type { LiveSource } from "@muster/kube";
import { entry, keyOf } from "@muster/predicates";
import type { Edit } from "../cache/index-table.js";
import type { Table } from "../cache/table.js";
import type { ClusterParts } from "../control.js";
import { WorkQueue } from "../queue.js";
import { Events } from "./events.js";
import { Gate } from "./gate.js";
import type { WriteLease } from "./gate.js";
import type { SubjectPlan } from "./subject-plan.js";
import { Writer } from "./writer.js";
import type { WriterOptions } from "./writer.js";

const writesAtOnce = 8;

/** The writers of one kind. Kinds take turns at the gate, so that thousands of nodes do not keep a DaemonSet waiting. */
interface KindWriters {
  readonly writers: Map<string, Writer>;
  readonly options: WriterOptions;
}

/** Carries out the plans of all managed controllers in one cluster. Each object has its own writer and its own fate. */
export class Executor {
  readonly #closing = new AbortController();
  readonly #options: Omit<WriterOptions, "writes" | "lagging">;
  readonly #byKind = new Map<Table, KindWriters>();
  readonly #taken = new WeakMap<
    SubjectPlan,
    { readonly writers: ReadonlySet<Writer>; readonly notes: readonly Note[] }
  >();

  constructor(
    { place, store, logger, counts }: ClusterParts,
    source: Pick<LiveSource, "request">,
    writesPerSecond: number,
    lease?: WriteLease,
  ) {
    const closed = this.#closing.signal;
    const gate = new Gate(source, writesPerSecond, closed, lease);
    const events = new Events(gate, logger, closed);
    this.#options = { place, store, logger, counts, gate, events, closed };
  }

  /** Takes a subject's plan in place of its last. */
  take(plan: SubjectPlan): void {
    if (this.#closing.signal.aborted) return;
    const { changes, notes } = plan.plan;
    const earlier = this.#taken.get(plan);
    const first = new Map<Writer, ObjectChange>();
    for (const change of changes)
      if (change.held === undefined) entry(first, this.#writerOf(change.target), () => change);
    this.#taken.set(plan, { writers: new Set(first.keys()), notes });
    for (const writer of new Set([...(earlier?.writers ?? []), ...first.keys()])) writer.want(plan, first.get(writer));

    const said = new Set(earlier?.notes.map(({ message }) => message));
    for (const { announce, reason, message } of notes) {
      if (announce && plan.subject && !said.has(message)) {
        this.#options.events.post(plan.subject, { type: announce, reason, message, once: true });
      }
    }
  }

  troubleWith(target: Target): Note | undefined {
    return this.#byKind.get(this.#options.store.table(target.kind))?.writers.get(keyOf(target))?.trouble;
  }

  drain(): Promise<void> {
    return this.#options.gate.drain();
  }

  close(): void {
    for (const { options } of this.#byKind.values()) options.writes.stop();
    this.#closing.abort();
  }

  #writerOf(target: Target): Writer {
    const table = this.#options.store.table(target.kind);
    const { writers, options } = entry(this.#byKind, table, () => this.#follow(table));
    const key = keyOf(target);
    return entry(writers, key, () => new Writer(target, table, options, () => writers.delete(key)));
  }

  #follow(table: Table): KindWriters {
    const writers = new Map<string, Writer>();
    const lagging = new Set<Writer>();
    // Writers report their own failures.
    const writes = new WorkQueue({ concurrency: writesAtOnce, onError: () => undefined });
    table.onSync.add(() => writers.forEach((writer) => writer.wake()));
    table.onEdit.add(({ key }: Edit) => {
      writers.get(key)?.wake();
      for (const writer of lagging) writer.wake();
    });
    return { writers, options: { ...this.#options, writes, lagging } };
  }
}
