// The three things about a Workload that follow its set. Pod sets never do: a Workload outlives a rollout.
import { keyOf } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { gatedByAnnotation, priorityClassLabel, queueLabel, Workload } from "@muster/readiness/rules";
import { nothingToDo, targetOf } from "../plan.js";
import type { ObjectChange, Plan } from "../plan.js";
import type { GroupSet, GroupWorkload } from "./fields.js";
import type { SetGroups } from "./groups.js";
import { missingClass, priorityOf } from "./priority.js";

const whileReserved = "it cannot change while the Workload holds quota";

export function updates({ set, kept }: SetGroups): Plan {
  return { changes: kept.flatMap((workload) => [...newQueue(set, workload), ...newGates(set, workload)]), notes: [] };
}

function newQueue({ metadata }: GroupSet, workload: GroupWorkload): ObjectChange[] {
  const queueName = metadata.labels[queueLabel] ?? "";
  if (queueName === (workload.spec.queueName ?? "")) return [];
  const change = patchOf(workload, { spec: { queueName: queueName || null } }, `the set's queue is now "${queueName}"`);
  return [{ ...change, held: holdsQuota(workload) ? whileReserved : undefined }];
}

function newGates({ metadata }: GroupSet, workload: GroupWorkload): ObjectChange[] {
  const gates = metadata.annotations[gatedByAnnotation] ?? "";
  if (gates === (workload.metadata.annotations[gatedByAnnotation] ?? "")) return [];
  const patch = { metadata: { annotations: { [gatedByAnnotation]: gates || null } } };
  const event = { reason: "UpdatedWorkload", message: `Updated workload AdmissionGatedBy to "${gates}"` };
  return [{ ...patchOf(workload, patch, "the set's admission gates have changed"), event }];
}

/** Only another class is followed, not another value of the same class. */
export function priorityUpdates({ set, kept }: SetGroups, view: View): Plan {
  const outdated = kept.filter((workload) => {
    const { kind, name = "" } = workload.spec.priorityClassRef;
    const isFixed = kind === "PriorityClass" || (name === "" && holdsQuota(workload));
    return !isFixed && name !== (set.metadata.labels[priorityClassLabel] ?? "");
  });
  if (outdated.length === 0) return nothingToDo;
  const wanted = priorityOf(set, view);
  const absentClass = missingClass(wanted);
  if (absentClass) return { changes: [], notes: [absentClass] };

  const { priority, priorityClassRef = null } = wanted;
  const changes = outdated.map((workload) => ({
    ...patchOf(workload, { spec: { priority, priorityClassRef } }, "the set's priority class has changed"),
    // While quota is reserved, the CRD lets only one WorkloadPriorityClass take the place of another.
    held: holdsQuota(workload) && priorityClassRef?.kind !== "WorkloadPriorityClass" ? whileReserved : undefined,
    event: { reason: "UpdatedWorkload", message: `Updated workload priority class: ${keyOf(workload.metadata)}` },
  }));
  return { changes, notes: [] };
}

function holdsQuota({ status }: GroupWorkload): boolean {
  return status.conditions.QuotaReserved?.status === "True";
}

function patchOf(workload: GroupWorkload, patch: object, summary: string): ObjectChange {
  return { target: targetOf(Workload, workload), write: { type: "patch", uid: workload.metadata.uid, patch }, summary };
}
