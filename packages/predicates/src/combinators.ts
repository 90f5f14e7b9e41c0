import { MalformedError } from "./selection.js";
import type { ChangePredicate, Selection } from "./selection.js";

export const created: ChangePredicate = (before, after) => before === undefined && after !== undefined;

export const updated: ChangePredicate = (before, after) => before !== undefined && after !== undefined;

export const deleted: ChangePredicate = (before, after) => before !== undefined && after === undefined;

export function anyOf(...predicates: readonly ChangePredicate[]): ChangePredicate {
  return (before, after) => predicates.some((predicate) => predicate(before, after));
}

export function allOf(...predicates: readonly ChangePredicate[]): ChangePredicate {
  return (before, after) => predicates.every((predicate) => predicate(before, after));
}

export function not(predicate: ChangePredicate): ChangePredicate {
  return (before, after) => !predicate(before, after);
}

/**
 * Tests the object as it is now, or as it last was if it has been deleted. A malformed one passes: predicates run
 * while a cache is being updated, so it is for the rule to complain.
 */
export function where<Input>(selection: Selection<Input>, test: (input: Input) => boolean): ChangePredicate {
  return (before, after) => {
    const latest = after ?? before;
    try {
      return latest !== undefined && test(selection.project(latest));
    } catch (error) {
      if (error instanceof MalformedError) return true;
      throw error;
    }
  };
}

/**
 * The same fields, but a change to them counts only if the predicate says so too. This gives up the guarantee that a
 * rule sees every change to what it read, so something else that it reads must cover the rest.
 */
export function narrow<Input>(selection: Selection<Input>, matters: ChangePredicate): Selection<Input> {
  return {
    ...selection,
    changed: allOf(matters, selection.changed),
    changedField: (before, after) => (matters(before, after) ? selection.changedField(before, after) : undefined),
  };
}
