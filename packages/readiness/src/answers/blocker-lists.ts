import { entry } from "@muster/predicates";
import { haveSameItems } from "../core/long-lists.js";
import type { Verdict } from "../core/verdict.js";

export type Blockers = readonly Verdict[];

/**
 * In an outage thousands of pods wait for the same thousands of nodes. Returns a function that gives one and the same
 * list for all that are equal, so that whoever walks the verdicts can take each list once.
 */
export function listSharer(): (list: Blockers) => Blockers {
  const byFirst = new Map<Verdict | undefined, Blockers[]>();
  return (list) => {
    const known = entry(byFirst, list[0], () => []);
    const equal = known.find((other) => haveSameItems(other, list));
    if (!equal) known.push(list);
    return equal ?? list;
  };
}

/** Calls `work` once for all lists that are equal. */
export function oncePerList<T>(work: (list: Blockers) => T): (list: Blockers) => T {
  const share = listSharer();
  const done = new Map<Blockers, T>();
  return (list) => entry(done, share(list), () => work(list));
}
