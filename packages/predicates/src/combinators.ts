import { MalformedError } from "./selection.js";
import type { ChangePredicate, EventFilter, Selection } from "./selection.js";

export const created: EventFilter = (before, after) => before === undefined && after !== undefined;

export const updated: EventFilter = (before, after) => before !== undefined && after !== undefined;

export const deleted: EventFilter = (before, after) => before !== undefined && after === undefined;

/** What each predicate that was built here reads. */
const selectionsOf = new WeakMap<ChangePredicate, readonly Selection<unknown>[]>();

function madeOf(parts: readonly ChangePredicate[], predicate: ChangePredicate): EventFilter {
  selectionsOf.set(
    predicate,
    parts.flatMap((part) => selectionsOf.get(part) ?? []),
  );
  return predicate;
}

export function anyOf(...predicates: readonly ChangePredicate[]): EventFilter {
  return madeOf(predicates, (before, after) => predicates.some((predicate) => predicate(before, after)));
}

export function allOf(...predicates: readonly ChangePredicate[]): EventFilter {
  return madeOf(predicates, (before, after) => predicates.every((predicate) => predicate(before, after)));
}

export function not(predicate: ChangePredicate): EventFilter {
  return madeOf([predicate], (before, after) => !predicate(before, after));
}

/**
 * Tests the object as it is now, or as it last was if it has been deleted. A malformed one passes: predicates run
 * while a cache is being updated, so it is for the rule to complain.
 */
export function where<Input>(selection: Selection<Input>, test: (input: Input) => boolean): EventFilter {
  const predicate: EventFilter = (before, after) => {
    const latest = after ?? before;
    try {
      return latest !== undefined && test(selection.project(latest));
    } catch (error) {
      if (error instanceof MalformedError) return true;
      throw error;
    }
  };
  selectionsOf.set(predicate, [selection]);
  return predicate;
}

/**
 * The same fields, but a change to them counts only if the predicate says so too. This gives up the guarantee that a
 * rule sees every change to what it read, so something else that it reads must cover the rest.
 */
export function narrow<Input>(selection: Selection<Input>, matters: ChangePredicate): Selection<Input> {
  const passes = allOf(matters);
  return {
    ...selection,
    alsoReads: [...(selection.alsoReads ?? []), ...(selectionsOf.get(matters) ?? [])],
    changed: allOf(matters, selection.changed),
    changedField: (before, after) => (passes(before, after) ? selection.changedField(before, after) : undefined),
  };
}
