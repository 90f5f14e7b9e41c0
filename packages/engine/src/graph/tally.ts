import { CircularError, MutableTally } from "@muster/predicates";
import type { Rule, Tally } from "@muster/predicates";
import type { Bucket } from "../cache/index-table.js";
import { Derived, Thrown } from "./computation.js";
import type { Computation } from "./computation.js";
import type { Graph, Signal, Trigger } from "./signal.js";

/** One rule's result on each object. */
export interface Cells<Result> {
  readonly rule: Rule<Result>;
  /** Those that are read. */
  readonly cells: ReadonlyMap<string, Signal>;
  cellFor(key: string): Computation<Result | undefined>;
}

/** Fewer members are counted afresh in next to no time, and most owners have fewer. */
const fewestToKeep = 32;

/** A rule's results over one bucket of an index. A change to one member costs the same however many there are. */
export class LiveTally<Result> extends Derived {
  readonly #bucket: Bucket;
  readonly #of: Cells<Result>;
  readonly #results: MutableTally<Result>;
  // Made when needed: there is a tally for every few pods, and nearly all of them are at rest.
  #handedOut: Tally<Result> | undefined;
  #errors: Map<string, unknown> | undefined;
  #pending: Set<string> | undefined;

  constructor(graph: Graph, bucket: Bucket, of: Cells<Result>) {
    super(graph);
    this.#bucket = bucket;
    this.#of = of;
    this.#results = new MutableTally(of.rule);
  }

  /** Valid after `refresh`. Throws the first member's error, if any has one. */
  get value(): Tally<Result> {
    if (!this.#errors?.size) return (this.#handedOut ??= new TallyVersion(this.#results));
    const [first = ""] = [...this.#errors.keys()].sort();
    throw this.#errors.get(first);
  }

  /** Many rules read a tally only while something is wrong, and a pod that flaps must not have it built each time. */
  override isWorthKeeping(): boolean {
    const { size } = this.#bucket.keys;
    return size >= fewestToKeep && (this.#pending?.size ?? 0) < size;
  }

  /** The object has entered or left the bucket. */
  moved(key: string, trigger: Trigger): void {
    (this.#pending ??= new Set()).add(key);
    super.suspect(this, trigger);
    if (this.unused && !this.isWorthKeeping()) this.graph.dispose(this);
  }

  override suspect(source: Signal, trigger: Trigger): void {
    if (source !== this.graph.anything) (this.#pending ??= new Set()).add(source.key);
    super.suspect(source, trigger);
  }

  protected update(verifiedAt: number | undefined): boolean {
    const keys = verifiedAt === undefined ? this.#allKeys() : (this.#pending ?? []);
    this.#pending = undefined;
    this.graph.anything.removeReader(this);
    let changed = false;
    for (const key of keys) changed = this.#updateMember(key) || changed;
    if (changed) this.#handedOut = undefined;
    return changed;
  }

  /** Whichever it may be reading: the members, and those that have left since the last update. */
  #allKeys(): Iterable<string> {
    return this.#pending ? new Set([...this.#pending, ...this.#bucket.keys]) : this.#bucket.keys;
  }

  #updateMember(key: string): boolean {
    const hadError = this.#errors?.delete(key) ?? false;
    if (!this.#bucket.keys.has(key)) {
      this.#release(key);
      return this.#results.delete(key) || hadError;
    }

    const cell = this.#of.cellFor(key);
    if (!cell.refresh()) {
      this.graph.drop(cell, this);
      (this.#errors ??= new Map()).set(key, new CircularError());
      (this.#pending ??= new Set()).add(key);
      this.graph.anything.addReader(this);
      return true;
    }
    cell.addReader(this);
    if (!(cell.outcome instanceof Thrown)) return this.#results.set(key, cell.outcome as Result) || hadError;
    (this.#errors ??= new Map()).set(key, cell.outcome.error);
    return true;
  }

  #release(key: string): void {
    const cell = this.#of.cells.get(key);
    if (cell) this.graph.drop(cell, this);
  }

  override dispose(): void {
    this.graph.anything.removeReader(this);
    for (const key of this.#allKeys()) this.#release(key);
    this.#bucket.forget(this.#of.rule, this);
  }
}

/** A tally is changed in place. Each change gets a new one of these, so that a result which holds it differs too. */
class TallyVersion<Result> implements Tally<Result> {
  readonly #tally: Tally<Result>;

  constructor(tally: Tally<Result>) {
    this.#tally = tally;
  }

  get size(): number {
    return this.#tally.size;
  }

  count(group: string): number {
    return this.#tally.count(group);
  }

  results(inGroup?: (group: string) => boolean): Result[] {
    return this.#tally.results(inGroup);
  }
}
