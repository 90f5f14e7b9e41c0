import { byType, combine, rule } from "@muster/predicates";
import type { Query, View } from "@muster/predicates";
import { Pod } from "../../kubernetes/kinds.js";
import { queueMismatch, unusedWorkloads } from "./held-quota.js";
import { queueLabel, Workload } from "./kinds.js";
import { groupOfSet, queuedPodFields, workloadOf } from "./membership.js";

const podFields = combine(
  queuedPodFields,
  Pod.select({
    metadata: { deletionTimestamp: String, ownerReferences: [{ uid: String, controller: Boolean }] },
    status: { phase: String },
  }),
);

const admission = Workload.select({ status: { conditions: byType({ Admitted: { status: String } }) } });

const none: readonly string[] = [];

const warningRule = rule(
  podFields,
  (pod, view): readonly string[] => {
    if (pod.status.phase !== "Running" || pod.metadata.deletionTimestamp !== undefined) return none;
    const group = groupOfSet(pod, view);
    const isQueued = Boolean(group?.set.metadata.labels[queueLabel] ?? pod.metadata.labels[queueLabel]);
    if (!isQueued || view.coverage(Workload).state !== "synced") return none;
    const name = workloadOf(pod, group, view);
    if (name === undefined) return none;
    const workload = view.get(admission, name);
    // Kueue lets old pods run so during a rollout.
    if (workload?.status.conditions.Admitted?.status !== "True") {
      const lack = workload ? "is not admitted" : "does not exist";
      return [`Pod/${pod.metadata.name} runs outside Kueue's quota: Workload/${name} ${lack}`];
    }
    if (!group) return none;

    const mismatch = queueMismatch(name, group, view);
    const unused = pod.metadata.ownerReferences
      .flatMap(({ controller, uid = "" }) => (controller ? unusedWorkloads(uid, view) : []))
      .filter((other) => other !== name);
    return [
      ...(mismatch === undefined
        ? []
        : [`Workload/${name} ${mismatch}; under Kueue's own LeaderWorkerSet integration no new pod of the set starts`]),
      ...unused.map((other) => `Workload/${other} holds quota and has no pod; delete it`),
    ];
  },
  { groupOf: (warnings) => (warnings.length === 0 ? "" : "warned") },
);

/** Where pods that run, and the quota that is held for them, do not match. */
export function quotaWarnings(pods: Query, view: View): string[] {
  // Spares each pod a result where Kueue is not installed.
  if (view.coverage(Workload).state !== "synced") return [];
  return [
    ...new Set(
      view
        .tally(warningRule, pods)
        .results((group) => group === "warned")
        .flat(),
    ),
  ];
}

export const warningsReads = [admission, warningRule];
