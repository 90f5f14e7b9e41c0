import { entry } from "@muster/predicates";
import type { Kind, Recorder, Rule, SharedWork } from "@muster/predicates";
import type { Declared } from "./cache/kept.js";
import { Table } from "./cache/table.js";
import { Computation } from "./graph/computation.js";
import { KindList } from "./graph/kind-list.js";
import { LiveReads } from "./graph/live-reads.js";
import type { ReadLive } from "./graph/live-reads.js";
import { Notices } from "./graph/notices.js";
import { SharedResult } from "./graph/shared.js";
import { Graph } from "./graph/signal.js";
import type { Reader, Trigger } from "./graph/signal.js";
import type { Cells } from "./graph/tally.js";
import { Timers } from "./graph/timers.js";
import { StoreRecorder } from "./recorder.js";
import type { Asker, StoreContents } from "./recorder.js";
import { Results } from "./results.js";

/** A function over the store whose look-ups are followed. */
export interface Observation<Value> {
  /** Evaluates only what has been put in doubt. An unchanged value is the very same object. */
  read(): Value;
  close(): void;
}

export interface StoreOptions {
  readonly declared: Declared;
  /** With this, time stands still. */
  readonly frozenAt?: Date | undefined;
  readonly read?: ReadLive;
}

const cannotRead: ReadLive = () => Promise.reject(new Error("there is no source to read from"));

/** One cluster's cache, and the results of rules on it, each kept until something that it looked at changes. */
export class Store implements StoreContents {
  /** How often a rule has run. */
  evaluations = 0;
  readonly graph = new Graph();
  readonly #declared: Declared;
  readonly #tables = new Map<Kind, Table>();
  readonly #results = new Map<Rule<unknown>, Results<unknown>>();
  readonly #shared = new Map<SharedWork<unknown>, Map<string, Computation<unknown>>>();
  readonly timers = new Timers(this.graph);
  readonly frozenAt: Date | undefined;
  readonly notices = new Notices(this.graph);
  /** The API server's answers to writes that keep failing, under `refusalKey`. */
  readonly refusals = new Notices(this.graph);
  readonly liveReads: LiveReads;
  #observers = 0;
  readonly ownerKinds = new KindList(this.graph);

  constructor({ declared, frozenAt, read = cannotRead }: StoreOptions) {
    this.#declared = declared;
    this.frozenAt = frozenAt;
    this.liveReads = new LiveReads({
      graph: this.graph,
      read,
      tableOf: (kind) => this.#tables.get(kind),
      expires: !frozenAt,
    });
  }

  /** The results, signals, buckets and timers that are held, for finding leaks. */
  get held(): number {
    const cells = [...this.#results.values()].reduce((sum, results) => sum + results.cells.size, 0);
    const shared = [...this.#shared.values()].reduce((sum, { size }) => sum + size, 0);
    const others = shared + this.timers.size + this.notices.size + this.refusals.size + this.liveReads.size;
    return [...this.#tables.values()].reduce((sum, { held }) => sum + held, cells + others);
  }

  addTable(kind: Kind): Table {
    return entry(this.#tables, kind, () => {
      const table = new Table(kind, this.#declared(kind), this.graph);
      table.coverageSignal.addReader({
        suspect: (_source, trigger) => this.#results.forEach((results) => results.coverageChanged(kind, trigger)),
      });
      table.onEdit.add((edit) => this.liveReads.edited(kind, edit));
      table.onSync.add(() => this.liveReads.synced(kind));
      return table;
    });
  }

  /** Nothing may still observe it. */
  removeTable(kind: Kind): void {
    this.graph.sweep(false);
    this.#tables.delete(kind);
    for (const rule of this.#results.keys()) if (rule.selection.kind === kind) this.#results.delete(rule);
  }

  table(kind: Kind): Table {
    const table = this.#tables.get(kind);
    if (!table) throw new Error(`${kind.id} is used, but no system or controller has it in its reads`);
    return table;
  }

  /** `onSuspect` is called when the value may have changed, and then not again until it has been read. */
  observe<Value>(look: (recorder: StoreRecorder) => Value, onSuspect: (trigger: Trigger) => void): Observation<Value> {
    const { graph } = this;
    const computation = new Look(this, look);
    const observer: Reader = { suspect: (_source, trigger) => onSuspect(trigger) };
    computation.addReader(observer);
    this.#observers++;
    return {
      read() {
        computation.refresh();
        graph.sweep();
        return computation.value;
      },
      close: () => {
        if (computation.unused) return;
        graph.drop(computation, observer);
        // With no observer left, nobody will come back for what was retained.
        graph.sweep(--this.#observers > 0);
      },
    };
  }

  lookOnce<Value>(look: (recorder: Recorder) => Value): Value {
    const observation = this.observe(look, () => undefined);
    try {
      return observation.read();
    } finally {
      observation.close();
    }
  }

  resultsOf<Result>(rule: Rule<Result>): Cells<Result> {
    return entry(this.#results, rule, () => new Results(this, rule)) as Results<Result>;
  }

  sharedResult<Result>(work: SharedWork<Result>, key: string): Computation<Result> {
    const byKey = entry(this.#shared, work, () => new Map<string, Computation<unknown>>());
    return entry(
      byKey,
      key,
      () => new SharedResult(this.graph, byKey, key, work, this.#beginShared),
    ) as Computation<Result>;
  }

  readonly #beginShared = (asker: Asker): Recorder => {
    this.evaluations++;
    return new StoreRecorder(this, asker);
  };
}

class Look<Value> extends Computation<Value> implements Asker {
  readonly #store: Store;
  readonly #look: (recorder: StoreRecorder) => Value;

  constructor(store: Store, look: (recorder: StoreRecorder) => Value) {
    super(store.graph);
    this.#store = store;
    this.#look = look;
  }

  dependOnCoverage({ coverageSignal }: Table): void {
    this.read(coverageSignal);
  }

  protected compute(): Value {
    return this.#look(new StoreRecorder(this.#store, this));
  }
}
