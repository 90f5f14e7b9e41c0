import type { Identity } from "./object.js";
import { identityOf } from "./object.js";
import type { Selection } from "./selection.js";
import type { Rule, Tally, View } from "./view.js";

export interface RuleOptions<Result> {
  /**
   * The result when the rule cannot finish: a kind is unreadable, an object is malformed, or rules wait for each
   * other. Without it the error passes on to whoever asked.
   */
  readonly recover?: (error: unknown, object: Identity) => Result;
  /** Sorts results into the groups that a `Tally` counts. */
  readonly groupOf?: (result: Result) => string;
}

/** Keep results to plain data: they are compared, so that an unchanged one wakes nobody. */
export function rule<Input, Result>(
  selection: Selection<Input>,
  evaluate: (input: Input, view: View) => Result,
  { recover, groupOf = () => "" }: RuleOptions<Result> = {},
): Rule<Result> {
  return {
    selection,
    groupOf,
    run(object, view) {
      try {
        return evaluate(selection.project(object), view);
      } catch (error) {
        if (!recover) throw error;
        return recover(error, identityOf(object));
      }
    },
  };
}

const fewestToRemember = 32;

/** @internal */
export class MutableTally<Result> implements Tally<Result> {
  readonly #rule: Pick<Rule<Result>, "groupOf">;
  readonly #groups = new Map<string, Map<string, Result>>();
  /** The last long answer of `results`, since in an outage thousands of rules ask for the same. */
  #sorted: { readonly groups: string; readonly results: readonly Result[] } | undefined;

  constructor(rule: Pick<Rule<Result>, "groupOf">) {
    this.#rule = rule;
  }

  get size(): number {
    let size = 0;
    for (const members of this.#groups.values()) size += members.size;
    return size;
  }

  count(group: string): number {
    return this.#groups.get(group)?.size ?? 0;
  }

  results(inGroup: (group: string) => boolean = () => true): Result[] {
    const chosen: string[] = [];
    for (const group of this.#groups.keys()) if (inGroup(group)) chosen.push(group);
    if (this.#sorted && this.#sorted.groups === JSON.stringify(chosen)) return this.#sorted.results.slice();
    const found: [string, Result][] = [];
    for (const group of chosen) for (const member of this.#groups.get(group) ?? []) found.push(member);
    const results = found.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, result]) => result);
    if (results.length >= fewestToRemember) this.#sorted = { groups: JSON.stringify(chosen), results: results.slice() };
    return results;
  }

  /** The group's results by key. */
  membersOf(group: string): ReadonlyMap<string, Result> | undefined {
    return this.#groups.get(group);
  }

  /** Returns whether that changed anything. */
  set(key: string, result: Result): boolean {
    const group = this.#rule.groupOf(result);
    const members = this.#groups.get(group) ?? new Map<string, Result>();
    if (members.has(key) && members.get(key) === result) return false;
    this.#sorted = undefined;
    if (!members.has(key)) this.delete(key);
    this.#groups.set(group, members.set(key, result));
    return true;
  }

  /** Returns whether it was there. */
  delete(key: string): boolean {
    for (const [group, members] of this.#groups) {
      if (!members.delete(key)) continue;
      this.#sorted = undefined;
      if (members.size === 0) this.#groups.delete(group);
      return true;
    }
    return false;
  }
}

/** Rules asked for each other's results in a circle. */
export class CircularError extends Error {
  override readonly name = "CircularError";

  constructor() {
    super("its verdict depends on itself");
  }
}
