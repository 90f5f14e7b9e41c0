// A set's rolling update. Grove holds `observedGeneration` back until it has ended.
import { counter, optional } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import { blockedBy, explainedBy, isReady, notReady, plural, progressing, restate } from "../../authoring.js";
import type { Finding, ReadinessView, Verdict } from "../../authoring.js";
import { PodClique, PodCliqueSet } from "./kinds.js";
import type { Children } from "./replicas.js";
import { shortage } from "./shortage.js";

const times = { updateStartedAt: String, updateEndedAt: String } as const;

export const updateFields = PodCliqueSet.select({
  spec: { updateStrategy: { type: String } },
  status: {
    updatedReplicas: counter,
    updateProgress: optional({ ...times, currentlyUpdating: [{ replicaIndex: counter }] }),
    rollingUpdateProgress: optional({ ...times, currentlyUpdating: optional({ replicaIndex: counter }) }),
  },
});
type SetInput = InputOf<typeof updateFields>;

export interface Update {
  readonly startedAt: string | undefined;
  readonly endedAt: string | undefined;
  /** The replica whose turn it is. */
  readonly replica: number | undefined;
}

/** Undefined for a set whose pod templates have never changed. */
export function lastUpdateOf({ status: { updateProgress, rollingUpdateProgress } }: SetInput): Update | undefined {
  const progress = updateProgress ?? rollingUpdateProgress;
  const current = updateProgress ? updateProgress.currentlyUpdating[0] : rollingUpdateProgress?.currentlyUpdating;
  return (
    progress && { startedAt: progress.updateStartedAt, endedAt: progress.updateEndedAt, replica: current?.replicaIndex }
  );
}

export function isUpdating(set: SetInput): boolean {
  const update = lastUpdateOf(set);
  return update !== undefined && update.endedAt === undefined;
}

/** For a set whose replicas are all available. Its update still waits for each new pod, needed or not. */
export function rollingOut(set: SetInput, { members, warnings }: Children, view: ReadinessView): Finding {
  const { replica, startedAt: since } = lastUpdateOf(set) ?? {};
  const blockers = (replica === undefined ? [] : (members[replica] ?? [])).flatMap((child) => awaited(child, view));
  const message = `${set.status.updatedReplicas} of ${plural(members.length, "replica")} updated`;
  return blockedBy(blockers, "RollingOut", message, { since, warnings });
}

/** A child that is ready only by its minimum. Of a group's replica, Grove asks no more than that. */
function awaited(child: Verdict, view: ReadinessView): Verdict[] {
  if (!isReady(child) || child.reason !== "Degraded") return [];
  const lack = child.ref.kind === PodClique.kind ? view.result(shortage, child.ref.name) : undefined;
  if (lack?.state === "failing") return [lack];
  const blockers = notReady(child.blockers);
  return blockers.length === 0 ? [] : [restate(child, explainedBy(progressing("RollingOut", child.message), blockers))];
}

export function leftOutdated(set: SetInput, { members }: Children): string | undefined {
  if (set.spec.updateStrategy.type !== "OnDelete") return undefined;
  const old = members.flat().reduce((sum, { serving }) => sum + (serving?.old ?? 0), 0);
  return old > 0 ? `${plural(old, "outdated replica")}, which OnDelete leaves to you` : undefined;
}
