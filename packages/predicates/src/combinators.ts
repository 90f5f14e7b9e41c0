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

/** Tests the object as it is now, or as it last was if it has been deleted. */
export function where<Input>(selection: Selection<Input>, test: (input: Input) => boolean): ChangePredicate {
  return (before, after) => {
    const latest = after ?? before;
    return latest !== undefined && test(selection.project(latest));
  };
}
