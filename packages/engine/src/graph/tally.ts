import { CircularError, MutableTally } from "@muster/predicates";
import type { Rule, Tally } from "@muster/predicates";
import type { Bucket } from "../cache/index-table.js";
import { Derived, Thrown } from "./computation.js";
import type { Computation } from "./computation.js";
import type { Graph, Signal, Trigger } from "./signal.js";

/** A rule's results over one bucket of an index. A change to one member costs the same however many there are. */
export class LiveTally<Result> extends Derived {
  readonly #bucket: Bucket;
  readonly #rule: Rule<Result>;
  readonly #cellFor: (key: string) => Computation<Result | undefined>;
  readonly #results: MutableTally<Result>;
  readonly #members = new Map<string, Signal>();
  readonly #errors = new Map<string, unknown>();
  #pending = new Set<string>();

  constructor(
    graph: Graph,
    bucket: Bucket,
    rule: Rule<Result>,
    cellFor: (key: string) => Computation<Result | undefined>,
  ) {
    super(graph);
    this.#bucket = bucket;
    this.#cellFor = cellFor;
    this.#results = new MutableTally(rule);
    this.#rule = rule;
  }

  /** Valid after `refresh`. Throws the first member's error, if any has one. */
  get value(): Tally<Result> {
    const [first] = [...this.#errors.keys()].sort();
    if (first !== undefined) throw this.#errors.get(first);
    return this.#results;
  }

  /** The object has entered or left the bucket. */
  moved(key: string, trigger: Trigger): void {
    this.#pending.add(key);
    super.suspect(this, trigger);
  }

  override suspect(source: Signal, trigger: Trigger): void {
    if (source !== this.graph.anything) this.#pending.add(source.key);
    super.suspect(source, trigger);
  }

  protected update(verifiedAt: number | undefined): boolean {
    const keys = verifiedAt === undefined ? new Set([...this.#pending, ...this.#bucket.keys]) : this.#pending;
    this.#pending = new Set();
    this.graph.anything.removeReader(this);
    let changed = false;
    for (const key of keys) changed = this.#updateMember(key) || changed;
    return changed;
  }

  #updateMember(key: string): boolean {
    const hadError = this.#errors.delete(key);
    const previous = this.#members.get(key);
    if (previous) this.graph.drop(previous, this);
    this.#members.delete(key);
    if (!this.#bucket.keys.has(key)) return this.#results.delete(key) || hadError;

    const cell = this.#cellFor(key);
    if (!cell.refresh()) {
      this.#errors.set(key, new CircularError());
      this.#pending.add(key);
      this.graph.anything.addReader(this);
      return true;
    }
    cell.addReader(this);
    this.#members.set(key, cell);
    if (!(cell.outcome instanceof Thrown)) return this.#results.set(key, cell.outcome as Result) || hadError;
    this.#errors.set(key, cell.outcome.error);
    return true;
  }

  override dispose(): void {
    this.graph.anything.removeReader(this);
    for (const member of this.#members.values()) this.graph.drop(member, this);
    this.#members.clear();
    this.#bucket.forget(this.#rule, this);
  }
}
