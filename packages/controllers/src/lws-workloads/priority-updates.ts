// Kueue lets a waiting Workload preempt one of lower priority, also of the same set. So the order of writes matters.
import { keyOf } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { priorityClassLabel } from "@muster/readiness/rules";
import { nothingToDo } from "../plan.js";
import type { Plan } from "../plan.js";
import type { GroupWorkload } from "./fields.js";
import type { SetGroups } from "./groups.js";
import { missingClass, priorityOf } from "./priority.js";
import { heldChange, holdsQuota, patchOf, whileReserved } from "./updates.js";

/**
 * Only another class is followed, not another value of the same class. `creations` are of the new class too, and
 * come back with the updates.
 */
export function withPriorityUpdates(creations: Plan, { set, kept }: SetGroups, view: View): Plan {
  const label = set.metadata.labels[priorityClassLabel] ?? "";
  const outdated = kept.filter((workload) => {
    const { kind, name = "" } = workload.spec.priorityClassRef;
    // As under Kueue, a Workload keeps its pods' class. That is worth a warning only if it holds quota.
    return kind === "PriorityClass" ? label !== "" && holdsQuota(workload) : name !== label;
  });
  if (outdated.length === 0) return creations;
  const wanted = priorityOf(set, view);
  const absentClass = missingClass(wanted);
  if (absentClass) return { ...nothingToDo, notes: [absentClass] };

  const { priority = 0, priorityClassRef = null } = wanted;
  const hasClass = ({ spec }: GroupWorkload): boolean => spec.priorityClassRef.kind === "WorkloadPriorityClass";
  // While quota is reserved, the CRD lets only one WorkloadPriorityClass take the place of another.
  const isFixed = (workload: GroupWorkload): boolean =>
    holdsQuota(workload) && !(hasClass(workload) && priorityClassRef?.kind === "WorkloadPriorityClass");
  const rises = ({ spec }: GroupWorkload): boolean => spec.priority < priority;
  const falls = ({ spec }: GroupWorkload): boolean => spec.priority > priority;

  const victims = outdated.filter((workload) => holdsQuota(workload) && rises(workload));
  const preemptor = outdated.find((workload) => !holdsQuota(workload) && falls(workload));
  function whyHeld(workload: GroupWorkload): string | undefined {
    if (isFixed(workload)) return whileReserved;
    if (!holdsQuota(workload)) return rises(workload) ? wouldPreempt(victims[0]) : undefined;
    return preemptor && falls(workload) ? `Workload/${preemptor.metadata.name} would preempt it` : undefined;
  }

  const updates = outdated
    .filter((workload) => hasClass(workload) || !holdsQuota(workload))
    .map((workload) => ({
      ...patchOf(workload, { spec: { priority, priorityClassRef } }, "the set's priority class has changed"),
      held: whyHeld(workload),
      event: { reason: "UpdatedWorkload", message: `Updated workload priority class: ${keyOf(workload.metadata)}` },
    }));
  // A new group must not wait for what may never change.
  const held = wouldPreempt(victims.find((workload) => !isFixed(workload)));
  return {
    changes: [...creations.changes.map((change) => ({ ...change, held })), ...updates],
    notes: [
      ...creations.notes,
      ...heldChange(priorityClassLabel, label, outdated.filter(isFixed), ({ spec }) => spec.priorityClassRef.name),
    ],
  };
}

function wouldPreempt(victim: GroupWorkload | undefined): string | undefined {
  return victim && `it would preempt Workload/${victim.metadata.name}, whose priority is still lower`;
}
