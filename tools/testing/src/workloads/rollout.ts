export interface Strategy {
  readonly maxSurge?: number | string;
  readonly maxUnavailable?: number | string;
  readonly partition?: number;
}

/** The two numbers by which a LeaderWorkerSet steers its leaders' StatefulSet. */
export interface Steering {
  readonly replicas: number;
  readonly partition: number;
}

function amount(value: number | string, of: number, round: (exact: number) => number): number {
  return typeof value === "number" ? value : round((parseInt(value, 10) * of) / 100);
}

function surgeOf(replicas: number, { maxSurge = 0 }: Strategy): number {
  return Math.min(replicas, amount(maxSurge, replicas, Math.ceil));
}

/** Surge groups come first, and no other is replaced yet. */
export function startRollout(replicas: number, strategy: Strategy): Steering {
  return { replicas: replicas + surgeOf(replicas, strategy), partition: Math.max(replicas, strategy.partition ?? 0) };
}

/** `isDone` tells whether a group is both ready and updated. */
export function continueRollout(
  replicas: number,
  strategy: Strategy,
  now: Steering,
  isDone: (group: number) => boolean,
): Steering {
  const { maxUnavailable = 1, partition: floor = 0 } = strategy;
  const unavailable = amount(maxUnavailable, replicas, Math.floor);
  const surge = surgeOf(replicas, strategy);
  const left = Array.from({ length: replicas }, (_, group) => group).filter((group) => !isDone(group)).length;
  let doneFromTop = 0;
  while (doneFromTop < now.replicas && isDone(now.replicas - 1 - doneFromTop)) doneFromTop++;
  return {
    replicas: replicas + (left > surge ? surge : Math.max(0, left - unavailable)),
    partition: Math.max(floor, Math.min(now.partition, replicas - unavailable - doneFromTop)),
  };
}
