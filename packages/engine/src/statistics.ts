import type { Traffic } from "@muster/kube/source";

/** Counted since the cluster was last started. Plain numbers, since a metrics library costs more than most events. */
export interface Counts {
  events: number;
  /** Those that touched nothing that a rule had looked at. */
  filteredEvents: number;
  writes: number;
  failedWrites: number;
}

export interface Statistics extends Readonly<Counts>, Traffic {
  readonly evaluations: number;
  readonly queueDepth: number;
  /** How many seconds each watch is behind, by `kindId`, if it is. Absent for a dump. */
  readonly lags: Readonly<Record<string, number>> | undefined;
}

export interface Durations {
  /** One for each of `durationBounds`, and one for all that are longer. */
  readonly counts: number[];
  seconds: number;
}

/** In seconds. */
export const durationBounds: readonly number[] = [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1];

/** Of all clusters in this thread. */
export const reconcileDurations: Durations = { counts: [0, ...durationBounds.map(() => 0)], seconds: 0 };

export function recordReconcile(seconds: number): void {
  const { counts } = reconcileDurations;
  const bucket = durationBounds.findLastIndex((bound) => bound < seconds) + 1;
  counts[bucket] = (counts[bucket] ?? 0) + 1;
  reconcileDurations.seconds += seconds;
}
