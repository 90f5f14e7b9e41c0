// A Workload follows its set's queue, admission gates and priority. Pod sets never do: a Workload outlives a rollout.
import { gatedByAnnotation, queueLabel, Workload } from "@muster/readiness/rules";
import { targetOf } from "../plan.js";
import type { Note, ObjectChange, Plan } from "../plan.js";
import type { GroupSet, GroupWorkload } from "./fields.js";
import type { SetGroups } from "./groups.js";

export const whileReserved = "it cannot change while the Workload holds quota";

export function updates({ set, kept }: SetGroups): Plan {
  const queueName = set.metadata.labels[queueLabel] ?? "";
  const elsewhere = kept.filter(({ spec }) => queueName !== (spec.queueName ?? ""));
  const moves = elsewhere.map((workload) => ({
    ...patchOf(workload, { spec: { queueName: queueName || null } }, `the set's queue is now "${queueName}"`),
    held: holdsQuota(workload) ? whileReserved : undefined,
  }));
  return {
    changes: [...moves, ...kept.flatMap((workload) => newGates(set, workload))],
    notes: heldChange(queueLabel, queueName, elsewhere.filter(holdsQuota), ({ spec }) => spec.queueName),
  };
}

function newGates({ metadata }: GroupSet, workload: GroupWorkload): ObjectChange[] {
  const gates = metadata.annotations[gatedByAnnotation] ?? "";
  if (gates === (workload.metadata.annotations[gatedByAnnotation] ?? "")) return [];
  const patch = { metadata: { annotations: { [gatedByAnnotation]: gates || null } } };
  const event = { reason: "UpdatedWorkload", message: `Updated workload AdmissionGatedBy to "${gates}"` };
  return [{ ...patchOf(workload, patch, "the set's admission gates have changed"), event }];
}

/** Kueue's webhook would have refused the edit. After a hand-back, its reconciler fails on it in every pass. */
export function heldChange(
  label: string,
  wanted: string,
  holders: readonly GroupWorkload[],
  valueOf: (workload: GroupWorkload) => string | undefined,
): Note[] {
  const [first] = holders;
  if (!first) return [];
  const message =
    `${label} is "${wanted}" on the set, but stays "${valueOf(first) ?? ""}" while Workload/${first.metadata.name} holds quota; ` +
    "set it back, or scale the set to 0 and back, and do not hand the set back to Kueue before that";
  return [{ reason: "ChangeHeld", message, announce: "Warning" }];
}

export function holdsQuota({ status }: GroupWorkload): boolean {
  return status.conditions.QuotaReserved?.status === "True";
}

export function patchOf(workload: GroupWorkload, patch: object, summary: string): ObjectChange {
  return { target: targetOf(Workload, workload), write: { type: "patch", uid: workload.metadata.uid, patch }, summary };
}
