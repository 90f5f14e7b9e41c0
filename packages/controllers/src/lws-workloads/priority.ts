import type { View } from "@muster/predicates";
import { PriorityClass, priorityClassLabel, WorkloadPriorityClass } from "@muster/readiness/rules";
import { workloadPriority } from "@muster/rendering";
import type { Workload } from "@muster/rendering";
import type { Note } from "../plan.js";
import type { GroupSet } from "./fields.js";

const podClassFields = PriorityClass.select({ value: Number, globalDefault: Boolean });
const workloadClassFields = WorkloadPriorityClass.select({ value: Number });

export type Priority = Pick<Workload["spec"], "priority" | "priorityClassRef">;

/** The classes from which the set's priority comes. */
export function classesFor({ metadata }: GroupSet, view: View): readonly { readonly kind: string }[] {
  const name = metadata.labels[priorityClassLabel];
  if (!name) return view.list(podClassFields);
  const found = view.get(workloadClassFields, name);
  return found ? [found] : [];
}

export function priorityOf(set: GroupSet, view: View): Priority {
  const { leaderTemplate, workerTemplate } = set.spec.leaderWorkerTemplate;
  const pods = [leaderTemplate, workerTemplate].map((template) => template?.spec.priorityClassName);
  return workloadPriority({ workload: set.metadata.labels[priorityClassLabel], pods }, classesFor(set, view));
}

export function missingClass({ priority, priorityClassRef: named }: Priority): Note | undefined {
  if (!named || priority !== undefined) return undefined;
  return { reason: `${named.kind}NotFound`, message: `${named.kind} "${named.name}" not found`, announce: "Warning" };
}

export const priorityReads = [podClassFields, workloadClassFields];
