import type { View } from "@muster/predicates";
import { failing } from "../core/findings.js";
import { restate } from "../core/verdict.js";
import type { Verdict } from "../core/verdict.js";

/** Counted from `deletionTimestamp`, which already has the grace period in it. */
const patienceMs = 600_000;

/** For a pod whose successor needs its name: it fails if it outstays its deletion, and no lost node explains that. */
export function failingIfStuck(pod: Verdict, view: View): Verdict {
  const { state, message, since, blockers } = pod;
  if (state !== "terminating" || blockers.length > 0 || !view.passed(since, patienceMs)) return pod;
  const stuck = `is stuck ${message}; it cannot be replaced until it is gone`;
  return restate(pod, failing("StuckTerminating", stuck, { since, genericFault: true }));
}
