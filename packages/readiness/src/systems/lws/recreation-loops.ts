import { byType, entry, optional, rule } from "@muster/predicates";
import type { Rule } from "@muster/predicates";
import { compareTimes, failuresInARow, latestTime, normalEvents } from "../../authoring.js";
import type { NormalEvents, Occurrence } from "../../authoring.js";
import { LeaderWorkerSet } from "./kinds.js";

const newRevision = "CreatingRevision";

/** Older releases give the restart policy as the reason. */
export const recreationEvents: NormalEvents = {
  about: LeaderWorkerSet,
  reasons: ["RecreateGroup", "RecreateGroupOnPodRestart", newRevision],
  counted: true,
};

const template = { spec: { containers: [{ readinessProbe: optional({}), startupProbe: optional({}) }] } } as const;

const setFields = LeaderWorkerSet.select({
  spec: { leaderWorkerTemplate: { leaderTemplate: template, workerTemplate: template } },
  status: {
    conditions: byType({
      Available: { lastTransitionTime: String },
      UpdateInProgress: { status: String, lastTransitionTime: String },
    }),
  },
});

/** A group that the controller deletes again and again. */
export interface Loop {
  readonly leader: string;
  /** The pod that failed last. */
  readonly pod: string;
  readonly since: string | undefined;
  /** Its pods have no probe, so they are ready as soon as they run, and this attempt has not outlasted the last. */
  readonly outranksReady: boolean;
}

/** After a run this long, a group that was available counts as having recovered, as a container does. */
const longRunMs = 600_000;

/** The set's loops, by the controller's own Events. */
export const loopsRule: Rule<readonly Loop[]> = rule(setFields, (set, view) => {
  const { Available, UpdateInProgress } = set.status.conditions;
  const events = normalEvents(view, set, recreationEvents);
  // The last edit may be the cure.
  const editedAt = latestTime(
    events.find(({ reason }) => reason === newRevision)?.at,
    UpdateInProgress?.status === "True" ? UpdateInProgress.lastTransitionTime : undefined,
  );

  const groups = new Map<string, { readonly pod: string; readonly times: (string | undefined)[] }>();
  for (const event of events) {
    const [, pod, leader] = /^Worker pod (\S+) failed, deleted leader pod (\S+) /.exec(event.message) ?? [];
    if (pod === undefined || leader === undefined) continue;
    entry(groups, leader, () => ({ pod, times: [] })).times.push(...timesOf(event));
  }

  const hasProbe = Object.values(set.spec.leaderWorkerTemplate).some(({ spec }) =>
    spec.containers.some(({ readinessProbe, startupProbe }) => readinessProbe ?? startupProbe),
  );
  return [...groups].flatMap(([leader, { pod, times }]) => {
    const recent = times.filter((at) => compareTimes(at, editedAt) > 0).sort((a, b) => compareTimes(b, a));
    const recovery = recent.findIndex(
      (at, index) =>
        index > 0 &&
        compareTimes(recent[index - 1], at) >= longRunMs &&
        compareTimes(Available?.lastTransitionTime, at) >= longRunMs,
    );
    const count = failuresInARow(recovery < 0 ? recent : recent.slice(0, recovery), view);
    if (count === 0) return [];
    const outranksReady = !hasProbe && failuresInARow(recent.slice(0, 2), view) > 0;
    return [{ leader, pod, since: recent[count - 1], outranksReady }];
  });
});

const mostRepeats = 3;

/** Older releases repeat one Event, which keeps only its first and last time. The latest repeats are estimated. */
function timesOf({ at, firstAt, count }: Occurrence): (string | undefined)[] {
  const last = Date.parse(at ?? "");
  const cycleMs = compareTimes(at, firstAt) / (count - 1);
  if (count < 2 || Number.isNaN(last) || cycleMs <= 0) return [at];
  return Array.from({ length: Math.min(count, mostRepeats) }, (_, back) =>
    new Date(last - back * cycleMs).toISOString(),
  );
}
