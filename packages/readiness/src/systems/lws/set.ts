import { byType, controlledBy, counter, defineIndex, keyOf } from "@muster/predicates";
import {
  asksForGpus,
  blockedBy,
  gatherWarnings,
  gpuRequestFields,
  isReady,
  joined,
  judge,
  plural,
  ready,
  replicas,
  terminating,
  unobserved,
  warningsAbout,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { Pod, StatefulSet } from "../../kubernetes/kinds.js";
import { unapplied } from "./applied-spec.js";
import { groupBlockers, loopsOfReadyGroups, loopsWithoutLeader, noStatefulSet, withoutPods } from "./blockers.js";
import { groupRule, statefulSetOf } from "./groups.js";
import type { Group } from "./groups.js";
import { LeaderWorkerSet, nameLabel } from "./kinds.js";

const template = { spec: gpuRequestFields } as const;

// The messages of its conditions are left out: they keep their old text when they turn False.
const setFields = LeaderWorkerSet.select({
  spec: {
    replicas: Number,
    leaderWorkerTemplate: { leaderTemplate: template, workerTemplate: template },
    rolloutStrategy: { rollingUpdateConfiguration: { partition: counter } },
  },
  status: {
    observedGeneration: Number,
    conditions: byType({ Available: { status: String, lastTransitionTime: String } }),
  },
});
type SetInput = Judged<typeof setFields>;

const podsOfSet = defineIndex(Pod.select({ metadata: { labels: { [nameLabel]: String } } }), ({ metadata }) => {
  const name = metadata.labels[nameLabel];
  return [name && keyOf({ namespace: metadata.namespace, name })];
});

export const leaderWorkerSetJudge = judge(
  setFields,
  (set, view) => {
    const { metadata, status } = set;
    const { Available } = status.conditions;
    const claimsReady = Available?.status === "True";
    if (metadata.deletionTimestamp !== undefined) return { ...terminating(metadata), claimsReady };
    const finding = byPresentSpec(set, view);
    const agrees = finding.state !== "unknown" && claimsReady === isReady(finding);
    const pods = podsOfSet(keyOf(metadata));
    const warnings = gatherWarnings([{ warnings: warningsAbout(pods, view) }]);
    return {
      ...finding,
      claimsReady,
      warnings,
      serving: servingOf(set, view),
      since: agrees ? Available?.lastTransitionTime : undefined,
    };
  },
  { topLevel: true, judgesDeletion: true, judgesPods: true },
);

function byPresentSpec(set: SetInput, view: ReadinessView): Finding {
  if (set.status.observedGeneration !== undefined) return unobserved(set) ?? byGroups(set, view);
  // Releases up to 0.8 have no such field.
  const finding = byGroups(set, view);
  return (isReady(finding) ? unapplied(set, view) : undefined) ?? finding;
}

function servingOf(set: SetInput, view: ReadinessView): Replicas | undefined {
  if ([Pod, StatefulSet].some((kind) => view.coverage(kind).state === "omitted")) return undefined;
  const leaders = statefulSetOf(set, view);
  const tally = leaders && view.tally(groupRule, controlledBy(leaders));
  const count = (standing: Group["standing"]): number => tally?.count(standing) ?? 0;
  const onGpus = Object.values(set.spec.leaderWorkerTemplate).some(({ spec }) => asksForGpus(spec, view));
  return replicas(
    count("ready") + count("outdated") + count("surge") - loopsOfReadyGroups(set, view).length,
    set.spec.replicas ?? 1,
    onGpus,
    count("outdated"),
  );
}

function byGroups(set: SetInput, view: ReadinessView): Finding {
  const want = set.spec.replicas ?? 1;
  if (want <= 0) return ready("AllGroupsReady", "scaled to zero");
  const groupsReady = (count: number): string => `${count} of ${plural(want, "group")} ready`;
  const leaders = statefulSetOf(set, view);
  if (!leaders) return blockedBy([noStatefulSet(set, set.metadata.name, view)], "GroupsUnavailable", groupsReady(0));

  const tally = view.tally(groupRule, controlledBy(leaders));
  const count = (standing: Group["standing"]): number => tally.count(standing);
  const groups = (standing: Group["standing"]): Group[] => tally.results((group) => group === standing);
  const blockersAmong = (unready: readonly Group[], absent: number): Verdict[] => [
    ...unready.flatMap((group) => groupBlockers(set, group, view)),
    ...(absent > 0
      ? [withoutPods(leaders, `lacks ${plural(absent, "leader pod")}`, view), ...loopsWithoutLeader(set, view)]
      : []),
  ];

  const unready = groups("unready");
  const looping = loopsOfReadyGroups(set, view);
  const serving = count("ready") + count("outdated") - looping.length;
  const outdated = count("outdated") + unready.filter(({ isOutdated }) => isOutdated).length;
  const summary = joined(", ", groupsReady(serving), outdated > 0 && `${outdated} still to be updated`);
  if (serving < want) {
    const blockers = [...looping, ...blockersAmong(unready, want - serving - looping.length - unready.length)];
    return blockedBy(blockers, outdated > 0 ? "RollingOut" : "GroupsUnavailable", summary);
  }
  if (outdated > 0) {
    // No group is replaced before the surge groups can stand in for it.
    const absent = (leaders.spec.replicas ?? 1) - want - count("surge") - count("unreadySurge");
    const blockers = blockersAmong(groups("unreadySurge"), absent);
    return blockedBy(
      blockers,
      "RollingOut",
      joined("; ", summary, blockers.length > 0 && "waits for its surge groups"),
    );
  }
  const held = Math.min(want, set.spec.rolloutStrategy.rollingUpdateConfiguration.partition);
  return ready("AllGroupsReady", joined("; ", summary, held > 0 && `the partition keeps ${held} from being updated`));
}

export const setReads = [podsOfSet];
