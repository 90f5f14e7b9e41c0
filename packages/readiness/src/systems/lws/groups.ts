import { byType, controlledBy, counter, rule } from "@muster/predicates";
import type { InputOf, Rule, View } from "@muster/predicates";
import { commonFields, controllerOf, isOnLostNode, wholeNumber } from "../../authoring.js";
import type { Common } from "../../authoring.js";
import { Pod, StatefulSet } from "../../kubernetes/kinds.js";
import { exclusiveTopologyAnnotation, LeaderWorkerSet, revisionLabel, sizeAnnotation } from "./kinds.js";

const groupPodFields = Pod.select({
  metadata: {
    ...commonFields.metadata,
    labels: { [revisionLabel]: String },
    annotations: { [sizeAnnotation]: String },
  },
  spec: { nodeName: String },
  status: { phase: String, conditions: byType({ Ready: { status: String } }) },
});
type GroupPod = InputOf<typeof groupPodFields>;

export const statefulSetFields = StatefulSet.select({
  metadata: { ...commonFields.metadata, labels: { [revisionLabel]: String } },
  spec: { replicas: Number },
});

const layoutFields = LeaderWorkerSet.select({
  metadata: { annotations: { [exclusiveTopologyAnnotation]: String } },
  spec: {
    replicas: Number,
    startupPolicy: String,
    leaderWorkerTemplate: { size: Number },
    rolloutStrategy: { rollingUpdateConfiguration: { partition: counter } },
  },
});

/** What a LeaderWorkerSet asks of one group. */
interface Demand {
  readonly size: number;
  /** The revision that its pods must carry, if any: the partition leaves the groups below it alone. */
  readonly revision: string | undefined;
  readonly isSurge: boolean;
  /** The controller does not create the workers while the leader is in its present state. */
  readonly workersWithheld: boolean;
}

const demandRule = rule(groupPodFields, (leader, view): Demand | undefined => {
  const leaders = view.get(statefulSetFields, controllerOf(leader)?.name);
  const set = leaders && view.get(layoutFields, controllerOf(leaders)?.name);
  const index = ordinalOf(leader);
  if (!set || index === undefined) return undefined;
  const { replicas = 1, startupPolicy, leaderWorkerTemplate, rolloutStrategy } = set.spec;
  const held = index < rolloutStrategy.rollingUpdateConfiguration.partition;
  const exclusive = set.metadata.annotations[exclusiveTopologyAnnotation] !== undefined;
  return {
    // A group keeps the size of its own revision.
    size: wholeNumber(leader.metadata.annotations[sizeAnnotation]) ?? leaderWorkerTemplate.size ?? 1,
    revision: held ? undefined : leaders.metadata.labels[revisionLabel],
    isSurge: index >= replicas,
    workersWithheld:
      leader.metadata.deletionTimestamp !== undefined ||
      (startupPolicy === "LeaderReady" && !isUp(leader, view)) ||
      (exclusive && leader.spec.nodeName === undefined),
  };
});

interface Worker {
  readonly name: string;
  readonly standing: "ready" | "outdated" | "unready" | "surplus";
}

const workerRule = rule(
  groupPodFields,
  (worker, view): Worker => {
    const { name } = worker.metadata;
    // The workers' StatefulSet is named after their leader.
    const demand = view.result(demandRule, controllerOf(worker)?.name);
    const index = ordinalOf(worker) ?? 0;
    if (!demand || index < 1 || index >= demand.size) return { name, standing: "surplus" };
    return { name, standing: !isUp(worker, view) ? "unready" : isOutdated(worker, demand) ? "outdated" : "ready" };
  },
  { groupOf: ({ standing }) => standing },
);

export interface Group {
  readonly leader: string;
  /** `outdated` is ready, and waits for its turn in a rollout. A `stray` pod leads no group. */
  readonly standing: "ready" | "outdated" | "unready" | "surge" | "unreadySurge" | "stray";
  readonly isOutdated: boolean;
  /** The names of its pods that are not up. */
  readonly down: readonly string[];
  readonly workers: number;
  /** How many workers should exist by now and do not. */
  readonly absentWorkers: number;
}

/** The state of the group that a pod leads. It holds no verdicts, so it changes only when a pod goes up or down. */
export const groupRule: Rule<Group> = rule(
  groupPodFields,
  (leader, view): Group => {
    const { name } = leader.metadata;
    const demand = view.result(demandRule, name);
    if (!demand) return { leader: name, standing: "stray", isOutdated: false, down: [], workers: 0, absentWorkers: 0 };

    const workers = Math.max(0, demand.size - 1);
    const workerSet = workers > 0 ? statefulSetOf(leader, view) : undefined;
    const tally = workerSet && view.tally(workerRule, controlledBy(workerSet));
    const absent = workers - (tally ? tally.size - tally.count("surplus") : 0);
    const down = [
      ...(isUp(leader, view) ? [] : [name]),
      ...(tally?.results((standing) => standing === "unready") ?? []).map((worker) => worker.name),
    ];
    const outdated = isOutdated(leader, demand) || (tally?.count("outdated") ?? 0) > 0;
    const excused = demand.workersWithheld && (!workerSet || leader.metadata.deletionTimestamp !== undefined);
    return {
      leader: name,
      standing: standingOf(demand, down.length + absent === 0, outdated),
      isOutdated: outdated,
      down,
      workers,
      absentWorkers: excused && down.length > 0 ? 0 : absent,
    };
  },
  { groupOf: ({ standing }) => standing },
);

function standingOf({ isSurge }: Demand, ready: boolean, outdated: boolean): Group["standing"] {
  if (isSurge) return ready ? "surge" : "unreadySurge";
  return !ready ? "unready" : outdated ? "outdated" : "ready";
}

/** A LeaderWorkerSet and a leader pod each control one StatefulSet, which bears their name. */
export function statefulSetOf(owner: Common, view: View): InputOf<typeof statefulSetFields> | undefined {
  const set = view.get(statefulSetFields, owner.metadata.name);
  return set && controllerOf(set)?.uid === owner.metadata.uid ? set : undefined;
}

function isUp(pod: GroupPod, view: View): boolean {
  const { phase, conditions } = pod.status;
  const runs = pod.metadata.deletionTimestamp === undefined && phase === "Running";
  return runs && conditions.Ready?.status === "True" && !isOnLostNode(pod, view);
}

function isOutdated({ metadata }: GroupPod, { revision }: Demand): boolean {
  return revision !== undefined && metadata.labels[revisionLabel] !== revision;
}

/** From the name and not from a label, so that no two pods of a StatefulSet can claim one place. */
function ordinalOf(pod: GroupPod): number | undefined {
  const prefix = `${controllerOf(pod)?.name ?? ""}-`;
  return pod.metadata.name.startsWith(prefix) ? wholeNumber(pod.metadata.name.slice(prefix.length)) : undefined;
}

export const groupsReads = [statefulSetFields, layoutFields, demandRule, workerRule, groupRule];
