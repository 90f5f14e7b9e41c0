import type { View } from "@muster/predicates";
import { compareTimes } from "../core/text.js";

const marginMs = 60_000;
/** Failures further apart than this are no loop. Events last no longer, either. */
const longestCycleMs = 3_600_000;
const failuresOfALoop = 3;

/**
 * For a loop that leaves no restart count, since each pod is replaced: how many failures in a row lead up to the last,
 * or 0 if there is no loop. Two are one until the next attempt has lasted a minute longer than the one between them.
 * From three on they stay one, so call this only for what is not ready.
 */
export function failuresInARow(newestFirst: readonly (string | undefined)[], view: View): number {
  const [last, before] = newestFirst;
  const count =
    1 + newestFirst.findIndex((at, index) => compareTimes(at, newestFirst[index + 1]) > longestCycleMs || !at);
  if (count < 2) return 0;
  const patienceMs = count >= failuresOfALoop ? longestCycleMs : compareTimes(last, before);
  return view.passed(last, patienceMs + marginMs) ? 0 : count;
}
