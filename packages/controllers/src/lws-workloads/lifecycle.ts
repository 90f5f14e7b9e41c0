// Creating and deleting Workloads. Neither is done on the word of the cache alone.
import { controlledBy, keyOf } from "@muster/predicates";
import type { KubeObject, View } from "@muster/predicates";
import { LeaderWorkerSet, originLabel, StatefulSet, Workload } from "@muster/readiness/rules";
import { renderWorkloads, workloadFinalizer, WorkloadInputError } from "@muster/rendering";
import { nothingToDo, targetOf } from "../plan.js";
import type { ObjectChange, Plan } from "../plan.js";
import { setFields } from "./fields.js";
import type { GroupSet } from "./fields.js";
import { groupCount, surgeOf } from "./groups.js";
import type { SetGroups } from "./groups.js";
import type { KueueConfig } from "./kueue-config.js";
import { classesFor, missingClass, priorityOf } from "./priority.js";
import { leaderFields } from "./stateful-sets.js";

const anyWorkload = Workload.select({});

export function creations({ set, missing, nameOf }: SetGroups, config: KueueConfig, view: View): Plan {
  const { deletionTimestamp, labels } = set.metadata;
  // MultiKueue brings the Workloads of a set that it has copied here.
  if (missing.length === 0 || deletionTimestamp !== undefined || labels[originLabel] !== undefined) return nothingToDo;
  const absentClass = missingClass(priorityOf(set, view));
  if (absentClass) return { changes: [], notes: [absentClass] };

  // The cache holds no pod templates. The last group is made last, so one read serves for all of them.
  const whole = confirmed(set, `group ${String(missing.at(-1))} is missing`, view);
  if ("doubt" in whole) {
    const message = `cannot create Workloads: ${whole.doubt}`;
    return whole.failed ? { changes: [], notes: [{ reason: "CannotSee", message }] } : nothingToDo;
  }
  if (whole.object.metadata.deletionTimestamp) return nothingToDo;

  const taken = new Set(missing.filter((group) => view.get(anyWorkload, nameOf(group))));
  const notes = [...taken].map((group) => ({
    reason: "WorkloadNotOwned",
    message: `Workload/${nameOf(group)} has the name of group ${group}, but is not owned by this set`,
  }));
  const groups = missing.filter((group) => !taken.has(group));
  try {
    const workloads = renderWorkloads(whole.object, {
      groups,
      workloadName: (_set, group) => nameOf(group),
      priorityClasses: classesFor(set, view),
      labelKeysToCopy: config.integrations.labelKeysToCopy,
    });
    const changes = workloads.map((object, at): ObjectChange => ({
      target: targetOf(Workload, object),
      write: { type: "create", object },
      summary: `group ${String(groups[at])} has no Workload`,
      event: { reason: "CreatedWorkload", message: `Created Workload: ${keyOf(object.metadata)}` },
    }));
    return { changes, notes };
  } catch (error) {
    if (!(error instanceof WorkloadInputError)) throw error;
    const message = `cannot create Workloads: ${error.message}`;
    return { changes: [], notes: [{ reason: "InvalidSpec", message, announce: "Warning" }] };
  }
}

/** Kueue kills the pods of a deleted Workload, so the API server must agree that the group is gone. */
export function deletions({ set, surplus }: SetGroups, view: View): Plan {
  const unreleased = surplus.filter(
    ({ workload: { metadata } }) =>
      metadata.deletionTimestamp === undefined || metadata.finalizers.includes(workloadFinalizer),
  );
  if (unreleased.length === 0) return nothingToDo;
  // A newer surplus calls for another read. One that has been deleted does not, or each deletion would halt the rest.
  const newest = unreleased
    .map(({ workload: { metadata } }) => [metadata.creationTimestamp, metadata.name, metadata.uid].join())
    .reduce((one, other) => (one > other ? one : other));
  const count = confirmedCount(set, newest, view);

  const changes = unreleased.map(({ group, workload }): ObjectChange => ({
    target: targetOf(Workload, workload),
    write: { type: "delete", uid: workload.metadata.uid, releasing: workloadFinalizer },
    summary: `the set no longer has a group ${group}`,
    held: typeof count !== "number" ? count.doubt : group < count ? "the API server still has the group" : undefined,
    event: { reason: "DeletedWorkload", message: `Deleted Workload: ${keyOf(workload.metadata)}` },
  }));
  const failed = typeof count !== "number" && count.failed;
  return {
    changes,
    notes: failed ? [{ reason: "CannotSee", message: `cannot delete Workloads: ${count.doubt}` }] : [],
  };
}

/** Unless it has `failed`, it passes by itself. */
interface Doubt {
  readonly doubt: string;
  readonly failed?: true;
}

/** The whole set, if the API server has the spec that the cache has. It is read anew for each `occasion`. */
function confirmed(set: GroupSet, occasion: string, view: View): { readonly object: KubeObject } | Doubt {
  const { uid, generation } = set.metadata;
  const read = view.live(LeaderWorkerSet, set.metadata, occasion);
  if (read.state === "failed") return { doubt: `cannot read the set: ${read.message}`, failed: true };
  if (read.state === "pending") return { doubt: "the API server has yet to confirm it" };
  if (read.state === "absent") return { doubt: "the set has just been deleted" };
  const latest = setFields.project(read.object).metadata;
  return latest.uid === uid && latest.generation === generation ? read : { doubt: "the set has just changed" };
}

function confirmedCount(set: GroupSet, occasion: string, view: View): number | Doubt {
  const whole = confirmed(set, occasion, view);
  if ("doubt" in whole) return whole;
  if (surgeOf(set) === 0) return groupCount(set);

  const read = view.live(StatefulSet, set.metadata, occasion);
  if (read.state === "failed") return { doubt: `cannot read the set's StatefulSet: ${read.message}`, failed: true };
  if (read.state === "pending") return { doubt: "the API server has yet to confirm it" };
  const { index, key } = controlledBy(set);
  const isOurs = read.state === "found" && index.keysOf(read.object).includes(key);
  return groupCount(set, isOurs ? leaderFields.project(read.object).spec.replicas : undefined);
}

export const lifecycleReads = [anyWorkload];
