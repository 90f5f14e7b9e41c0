import { createView, identityOf } from "@muster/predicates";
import type { Kind, Rule } from "@muster/predicates";
import type { Table } from "./cache/table.js";
import { Computation } from "./graph/computation.js";
import type { Trigger } from "./graph/signal.js";
import type { Cells } from "./graph/tally.js";
import { StoreRecorder } from "./recorder.js";
import type { Asker, StoreContents } from "./recorder.js";

type Store = StoreContents & { evaluations: number };

/** As many as V8 keeps without allocating. A rule that reads more kinds shares the last among them. */
const mostBits = 30;

/** One rule's results, for as long as they are read. */
export class Results<Result> implements Cells<Result> {
  readonly store: Store;
  readonly rule: Rule<Result>;
  readonly table: Table;
  readonly cells = new Map<string, Cell<Result>>();
  /** Every look-up reads a coverage, which seldom changes. So a cell notes that in one bit, and not with an edge. */
  readonly #bits = new Map<Kind, number>();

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

  shortcutFor(key: string): Computation<boolean> | undefined {
    const { shortcut } = this.rule;
    const object = shortcut && this.table.objects.get(key);
    const by = object && shortcut.keyOf(object);
    return shortcut && by !== undefined ? this.store.sharedResult(shortcut.holds, by) : undefined;
  }

  bitFor(kind: Kind): number {
    let bit = this.#bits.get(kind);
    if (bit === undefined) this.#bits.set(kind, (bit = 1 << Math.min(this.#bits.size, mostBits - 1)));
    return bit;
  }

  coverageChanged(kind: Kind, trigger: Trigger): void {
    const bit = this.#bits.get(kind);
    if (bit === undefined) return;
    for (const cell of this.cells.values()) if (cell.coverageBits & bit) cell.invalidate(trigger);
  }
}

/** One rule's result on one object; undefined while there is no such object. */
class Cell<Result> extends Computation<Result | undefined> implements Asker {
  /** The kinds whose coverage it has read. */
  coverageBits = 0;
  readonly #results: Results<Result>;

  constructor(results: Results<Result>, key: string) {
    super(results.store.graph, results.cells, key);
    this.#results = results;
  }

  dependOnCoverage({ kind }: Table): void {
    this.coverageBits |= this.#results.bitFor(kind);
  }

  protected compute(): Result | undefined {
    const { store, rule, table } = this.#results;
    this.coverageBits = 0;
    const object = table.objects.get(this.key);
    if (!object) return undefined;
    store.evaluations++;
    return rule.run(object, createView(new StoreRecorder(store, this), identityOf(object)));
  }
}
