import { byType, combine, rule } from "@muster/predicates";
import type { Query, View } from "@muster/predicates";
import { Pod } from "../../kubernetes/kinds.js";
import { queueLabel, Workload } from "./kinds.js";
import { groupOfSet, memberFields, workloadOf } from "./membership.js";

const podFields = combine(
  memberFields,
  Pod.select({ metadata: { deletionTimestamp: String }, status: { phase: String } }),
);

const admission = Workload.select({ status: { conditions: byType({ Admitted: { status: String } }) } });

const warningRule = rule(
  podFields,
  (pod, view): string | undefined => {
    if (pod.status.phase !== "Running" || pod.metadata.deletionTimestamp !== undefined) return undefined;
    const group = groupOfSet(pod, view);
    const isQueued = Boolean(group?.set.metadata.labels[queueLabel] ?? pod.metadata.labels[queueLabel]);
    if (!isQueued || view.coverage(Workload).state !== "synced") return undefined;
    const name = workloadOf(pod, group, view);
    const workload = view.get(admission, name);
    if (name === undefined || workload?.status.conditions.Admitted?.status === "True") return undefined;
    const lack = workload ? "is not admitted" : "does not exist";
    return `Pod/${pod.metadata.name} runs outside Kueue's quota: Workload/${name} ${lack}`;
  },
  { groupOf: (warning) => (warning === undefined ? "" : "unadmitted") },
);

/** A warning for each of these pods that runs without admission, as Kueue lets old pods do during a rollout. */
export function unadmittedPods(pods: Query, view: View): string[] {
  return view
    .tally(warningRule, pods)
    .results((group) => group === "unadmitted")
    .filter((warning) => warning !== undefined);
}

export const unadmittedReads = [admission, warningRule];
