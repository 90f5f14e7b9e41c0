import { createView, entry, identityOf } from "@muster/predicates";
import type { Kind, Recorder, Rule } from "@muster/predicates";
import type { Declared } from "./cache/kept.js";
import { Table } from "./cache/table.js";
import { Computation } from "./graph/computation.js";
import { LiveReads } from "./graph/live-reads.js";
import type { ReadLive } from "./graph/live-reads.js";
import { Notices } from "./graph/notices.js";
import { Graph } from "./graph/signal.js";
import type { Reader, Trigger } from "./graph/signal.js";
import type { Cells } from "./graph/tally.js";
import { Timers } from "./graph/timers.js";
import { StoreRecorder } from "./recorder.js";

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
export class Store {
  /** How often a rule has run. */
  evaluations = 0;
  readonly graph = new Graph();
  readonly #declared: Declared;
  readonly #tables = new Map<Kind, Table>();
  readonly #results = new Map<Rule<unknown>, Results<unknown>>();
  readonly timers = new Timers(this.graph);
  readonly frozenAt: Date | undefined;
  readonly notices = new Notices(this.graph);
  /** The API server's answers to writes that keep failing, under `refusalKey`. */
  readonly refusals = new Notices(this.graph);
  readonly liveReads: LiveReads;

  constructor({ declared, frozenAt, read = cannotRead }: StoreOptions) {
    this.#declared = declared;
    this.frozenAt = frozenAt;
    this.liveReads = new LiveReads(this.graph, read);
  }

  /** The results, signals, buckets and timers that are held, for finding leaks. */
  get held(): number {
    const cells = [...this.#results.values()].reduce((sum, results) => sum + results.cells.size, 0);
    const others = this.timers.size + this.notices.size + this.refusals.size + this.liveReads.size;
    return [...this.#tables.values()].reduce((sum, { held }) => sum + held, cells + others);
  }

  addTable(kind: Kind): Table {
    return entry(this.#tables, kind, () => new Table(kind, this.#declared(kind), this.graph));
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
    graph.resets.addReader(computation);
    return {
      read() {
        computation.refresh();
        graph.sweep();
        return computation.value;
      },
      close() {
        graph.resets.removeReader(computation);
        graph.drop(computation, observer);
        // With no observer left, nobody will come back for a spare.
        graph.sweep(!graph.resets.unused);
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

  recorderFor(reader: Computation<unknown>): StoreRecorder {
    return new StoreRecorder(this, reader);
  }

  resultsOf<Result>(rule: Rule<Result>): Cells<Result> {
    return entry(this.#results, rule, () => new Results(this, rule)) as Results<Result>;
  }
}

/** One rule's results, for as long as they are read. */
class Results<Result> implements Cells<Result> {
  readonly store: Store;
  readonly rule: Rule<Result>;
  readonly table: Table;
  readonly cells = new Map<string, Cell<Result>>();

  constructor(store: Store, rule: Rule<Result>) {
    this.store = store;
    this.rule = rule;
    this.table = store.table(rule.selection.kind);
    // Each cell reads its own object. Telling it directly saves a signal for each.
    this.table.follow(
      rule.selection,
      (key) => this.cells.get(key),
      (cell, trigger) => cell.invalidate(trigger),
    );
  }

  cellFor(key: string): Cell<Result> {
    let cell = this.cells.get(key);
    if (!cell) this.cells.set(key, (cell = new Cell(this, key)));
    return cell;
  }
}

/** One rule's result on one object; undefined while there is no such object. */
class Cell<Result> extends Computation<Result | undefined> {
  readonly #results: Results<Result>;

  constructor(results: Results<Result>, key: string) {
    super(results.store.graph, results.cells, key);
    this.#results = results;
  }

  protected compute(): Result | undefined {
    const { store, rule, table } = this.#results;
    const object = table.objects.get(this.key);
    if (!object) return undefined;
    store.evaluations++;
    return rule.run(object, createView(store.recorderFor(this), identityOf(object)));
  }
}

class Look<Value> extends Computation<Value> {
  readonly #store: Store;
  readonly #look: (recorder: StoreRecorder) => Value;

  constructor(store: Store, look: (recorder: StoreRecorder) => Value) {
    super(store.graph);
    this.#store = store;
    this.#look = look;
  }

  protected compute(): Value {
    return this.#look(this.#store.recorderFor(this));
  }
}
