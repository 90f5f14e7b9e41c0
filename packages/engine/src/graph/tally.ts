import { CircularError, MutableTally } from "@muster/predicates";
import type { Rule, Tally } from "@muster/predicates";
import type { Bucket, Edit } from "../cache/index-table.js";
import { Derived, Thrown } from "./computation.js";
import type { Computation } from "./computation.js";
import { SharedResult } from "./shared.js";
import type { Graph, Signal, Trigger } from "./signal.js";

/** One rule's result on each object. */
export interface Cells<Result> {
  readonly rule: Rule<Result>;
  /** Those that are read. */
  readonly cells: ReadonlyMap<string, Signal>;
  cellFor(key: string): Computation<Result | undefined>;
  /** What says whether the rule's shortcut holds for the object, if it may. */
  shortcutFor(key: string): Computation<boolean> | undefined;
}

/** Fewer members are counted afresh in next to no time, and most owners have fewer. */
const fewestToKeep = 32;

/** In place of a member's result: whether the shortcut holds for it, which it has in common with many others. */
type SharedCheck = Computation<boolean>;

function isSharedCheck(value: unknown): value is SharedCheck {
  return value instanceof SharedResult;
}

/**
 * A rule's results over one bucket of an index. A change to one member costs the same however many there are.
 * Where the rule has a shortcut, members that it holds for are only counted, until someone asks for their results.
 */
export class LiveTally<Result> extends Derived {
  readonly #bucket: Bucket;
  readonly #of: Cells<Result>;
  readonly #results: MutableTally<Result | SharedCheck>;
  #takesShortcuts: boolean;
  // Made when needed: there is a tally for every few pods, and nearly all of them are at rest.
  #handedOut: Tally<Result> | undefined;
  #errors: Map<string, unknown> | undefined;
  #pending: Set<string> | undefined;
  #doubted: Set<SharedCheck> | undefined;
  /** Checks that a member has left. Others may still need them. */
  #left: Set<SharedCheck> | undefined;

  constructor(graph: Graph, bucket: Bucket, of: Cells<Result>) {
    super(graph);
    this.#bucket = bucket;
    this.#of = of;
    this.#results = new MutableTally<Result | SharedCheck>(groupingOf(of.rule));
    this.#takesShortcuts = of.rule.shortcut !== undefined;
  }

  /** Valid after `refresh`. Throws the first member's error, if any has one. */
  get value(): Tally<Result> {
    if (!this.#errors?.size) return (this.#handedOut ??= new TallyVersion(this.#results, this));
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

  /** A member that is only counted has no result to tell of its changes. */
  edited({ key, before, after, trigger }: Edit): void {
    const field = this.#counted?.has(key) ? this.#of.rule.selection.changedField(before, after) : undefined;
    if (field === undefined) return;
    this.graph.advance(trigger(field));
    this.moved(key, trigger(field));
  }

  override suspect(source: Signal, trigger: Trigger): void {
    if (isSharedCheck(source)) (this.#doubted ??= new Set()).add(source);
    else if (source !== this.graph.anything) (this.#pending ??= new Set()).add(source.key);
    super.suspect(source, trigger);
  }

  /** Valid after `refresh`. */
  results(inGroup: (group: string) => boolean = () => true): Result[] {
    const group = this.#of.rule.shortcut?.group;
    if (this.#takesShortcuts && group !== undefined && inGroup(group)) {
      this.#takesShortcuts = false;
      for (const [key, result] of [...(this.#counted ?? [])]) if (isSharedCheck(result)) this.#updateMember(key);
      this.#dropLeft();
    }
    return this.#results.results(inGroup) as Result[];
  }

  /** The members of the shortcut's group. */
  get #counted(): ReadonlyMap<string, Result | SharedCheck> | undefined {
    const { shortcut } = this.#of.rule;
    return shortcut && this.#results.membersOf(shortcut.group);
  }

  protected update(verifiedAt: number | undefined): boolean {
    if (this.#doubted) this.#checkDoubted(this.#doubted);
    const keys = verifiedAt === undefined ? this.#allKeys() : (this.#pending ?? []);
    this.#pending = undefined;
    this.graph.anything.removeReader(this);
    let changed = false;
    for (const key of keys) changed = this.#updateMember(key) || changed;
    if (changed) this.#handedOut = undefined;
    // Only when as many have gathered as pay for the look at all members.
    if (this.#left && 4 * this.#left.size > (this.#counted?.size ?? 0)) this.#dropLeft();
    return changed;
  }

  #checkDoubted(doubted: Set<unknown>): void {
    this.#doubted = undefined;
    for (const check of doubted) if (holds(check as SharedCheck)) doubted.delete(check);
    if (doubted.size === 0) return;
    for (const [key, result] of this.#counted ?? []) if (doubted.has(result)) (this.#pending ??= new Set()).add(key);
  }

  #dropLeft(): void {
    const left = this.#left ?? new Set();
    this.#left = undefined;
    for (const result of this.#counted?.values() ?? []) if (isSharedCheck(result)) left.delete(result);
    for (const check of left) {
      this.#doubted?.delete(check);
      this.graph.drop(check, this);
    }
  }

  /** Whichever it may be reading: the members, and those that have left since the last update. */
  #allKeys(): Iterable<string> {
    return this.#pending ? new Set([...this.#pending, ...this.#bucket.keys]) : this.#bucket.keys;
  }

  #updateMember(key: string): boolean {
    const hadError = this.#errors?.delete(key) ?? false;
    const previous = this.#counted?.get(key);
    if (isSharedCheck(previous)) (this.#left ??= new Set()).add(previous);
    if (!this.#bucket.keys.has(key)) {
      this.#release(key);
      return this.#results.delete(key) || hadError;
    }

    const check = this.#takesShortcuts ? this.#of.shortcutFor(key) : undefined;
    if (check && holds(check)) {
      check.addReader(this);
      this.#release(key);
      return this.#results.set(key, check) || hadError;
    }
    if (check) (this.#left ??= new Set()).add(check);
    if (isSharedCheck(previous)) this.#results.delete(key);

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
    for (const result of [...(this.#counted?.values() ?? []), ...(this.#left ?? [])])
      if (isSharedCheck(result)) this.graph.drop(result, this);
    this.#bucket.forget(this.#of.rule, this);
  }
}

function holds(check: SharedCheck): boolean {
  return check.refresh() && check.outcome === true;
}

const groupings = new WeakMap<Rule<unknown>, Pick<Rule<unknown>, "groupOf">>();

function groupingOf(rule: Rule<unknown>): Pick<Rule<unknown>, "groupOf"> {
  const { shortcut } = rule;
  if (!shortcut) return rule;
  const grouping = groupings.get(rule) ?? {
    groupOf: (result) => (isSharedCheck(result) ? shortcut.group : rule.groupOf(result)),
  };
  groupings.set(rule, grouping);
  return grouping;
}

/** A tally is changed in place. Each change gets a new one of these, so that a result which holds it differs too. */
class TallyVersion<Result> implements Tally<Result> {
  readonly #tally: Tally<unknown>;
  readonly #live: LiveTally<Result>;

  constructor(tally: Tally<unknown>, live: LiveTally<Result>) {
    this.#tally = tally;
    this.#live = live;
  }

  get size(): number {
    return this.#tally.size;
  }

  count(group: string): number {
    return this.#tally.count(group);
  }

  results(inGroup?: (group: string) => boolean): Result[] {
    return this.#live.results(inGroup);
  }
}
