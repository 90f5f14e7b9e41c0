import type { Status } from "@muster/api/fleet";

/** Worst first. */
export const states = ["failing", "unknown", "progressing", "terminating", "suspended", "ready"] as const;

/** What can hold in any state. */
export const flags = ["drift", "flapping", "warning"] as const;

/** What a workload can be picked out by. */
export const traits = ["down", ...states, ...flags] as const;
export type Trait = (typeof traits)[number];

/** It should answer, and cannot. What was stopped on purpose is not down. */
export function isDown({ serving, state }: Status): boolean {
  return serving?.down === true && (state === "failing" || state === "progressing");
}

export function flagsOf({ drift, flapping, warnings }: Status): Trait[] {
  const has = { drift, flapping, warning: warnings.length > 0 };
  return flags.filter((flag) => has[flag]);
}

export function traitsOf(status: Status): Trait[] {
  return [...(isDown(status) ? ["down" as const] : []), status.state, ...flagsOf(status)];
}

export const downRank = -1;

/** Lowest is worst. What is ready but worth a look comes before the merely suspended. */
export function rankOf(status: Status): number {
  if (isDown(status)) return downRank;
  const rank = states.indexOf(status.state);
  return flagsOf(status).length > 0 ? Math.min(rank, states.indexOf("terminating")) : rank;
}
