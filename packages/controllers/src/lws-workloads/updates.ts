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
    notes: [
      ...heldChange(queueLabel, queueName, elsewhere.filter(holdsQuota), ({ spec }) => spec.queueName),
      ...heldChange(
        gatedByAnnotation,
        gatesOf(set),
        kept.filter((workload) => addsGate(set, workload)),
        gatesOf,
        "exists",
      ),
    ],
  };
}

function gatesOf({ metadata }: GroupSet | GroupWorkload): string {
  return metadata.annotations[gatedByAnnotation] ?? "";
}

/** Kueue's webhook for Workloads, which stays on, lets gates only be removed. */
function addsGate(set: GroupSet, workload: GroupWorkload): boolean {
  const split = (gates: string): string[] => gates.split(",").map((gate) => gate.trim());
  const present = split(gatesOf(workload));
  return split(gatesOf(set)).some((gate) => gate !== "" && !present.includes(gate));
}

function newGates(set: GroupSet, workload: GroupWorkload): ObjectChange[] {
  const gates = gatesOf(set);
  if (gates === gatesOf(workload)) return [];
  const patch = { metadata: { annotations: { [gatedByAnnotation]: gates || null } } };
  const event = { reason: "UpdatedWorkload", message: `Updated workload AdmissionGatedBy to "${gates}"` };
  const held = addsGate(set, workload) ? "a Workload cannot be given another admission gate" : undefined;
  return [{ ...patchOf(workload, patch, "the set's admission gates have changed"), held, event }];
}

/** Kueue's webhook would have refused the edit. After a hand-back, its reconciler fails on it in every pass. */
export function heldChange(
  label: string,
  wanted: string,
  holders: readonly GroupWorkload[],
  valueOf: (workload: GroupWorkload) => string | undefined,
  obstacle = "holds quota",
): Note[] {
  const [first] = holders;
  if (!first) return [];
  const message =
    `${label} is "${wanted}" on the set, but stays "${valueOf(first) ?? ""}" while Workload/${first.metadata.name} ${obstacle}; ` +
    "set it back, or scale the set to 0 and back, and do not hand the set back to Kueue before that";
  return [{ reason: "ChangeHeld", message, announce: "Warning" }];
}

export function holdsQuota({ status }: GroupWorkload): boolean {
  return status.conditions.QuotaReserved?.status === "True";
}

export function patchOf(workload: GroupWorkload, patch: object, summary: string): ObjectChange {
  return { target: targetOf(Workload, workload), write: { type: "patch", uid: workload.metadata.uid, patch }, summary };
}
