// With Kueue's webhook off, nothing stops a set from outgrowing the quota that its Workloads have reserved.
import { deepEqual, ownedBy } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { amountOf, priorityClassLabel, queueLabel, Workload } from "@muster/readiness/rules";
import type { Note } from "../plan.js";
import { workloadFields } from "./fields.js";
import type { GroupSet, GroupWorkload, Template } from "./fields.js";
import type { SetGroups } from "./groups.js";

type Demands = Pick<Template["spec"], "containers" | "initContainers">;

export function mismatches({ set, kept }: SetGroups): Note[] {
  return [
    ...firstOf(kept, "WorkloadOutOfDate", (workload) => differenceOf(set, workload), renewal),
    ...firstOf(
      kept,
      "WorkloadFinished",
      finishOf,
      "a finished Workload admits no pod, so delete it to have it made anew",
    ),
    ...staleLabels(set),
  ];
}

/** Of a set that is not queued. Kueue's webhook would not have let it lose its queue. */
export function leftBehind(set: GroupSet, view: View): Note[] {
  if (set.metadata.labels[queueLabel] || view.coverage(Workload).state !== "synced") return [];
  const remedy =
    "new pods that have Kueue's stamps stay gated, so put the label back, " +
    "or take the stamps off the templates and delete the Workloads after that rollout";
  const fault = (): string => `is no longer kept up, since the set has lost its label ${queueLabel}`;
  return firstOf(view.list(workloadFields, ownedBy(set)), "QueueRemoved", fault, remedy);
}

// Undoing the edit is no remedy: Kueue finishes a Workload as soon as its group has a pod too many.
const renewal =
  "pod sets cannot be updated, so delete each such Workload, which restarts its group, or scale the set to 0 and back";

/** One note for all the Workloads of which `faultOf` has something to say. */
function firstOf(
  workloads: readonly GroupWorkload[],
  reason: string,
  faultOf: (workload: GroupWorkload) => string | undefined,
  remedy: string,
): Note[] {
  const [first, ...others] = workloads.flatMap((workload) => {
    const fault = faultOf(workload);
    return fault === undefined ? [] : [`Workload/${workload.metadata.name} ${fault}`];
  });
  const more = others.length > 0 ? `, and ${others.length} more like it` : "";
  return first === undefined ? [] : [{ reason, message: `${first}${more}; ${remedy}` }];
}

function finishOf({ status }: GroupWorkload): string | undefined {
  const { Finished } = status.conditions;
  return Finished?.status === "True" ? `is finished (${Finished.reason ?? "no reason given"})` : undefined;
}

function differenceOf({ spec }: GroupSet, { spec: { podSets } }: GroupWorkload): string | undefined {
  const { size = 1, leaderTemplate, workerTemplate } = spec.leaderWorkerTemplate;
  const wanted = leaderTemplate
    ? [
        { name: "leader", count: 1, template: leaderTemplate },
        { name: "worker", count: size - 1, template: workerTemplate },
      ]
    : [{ name: "main", count: size, template: workerTemplate }];
  for (const { name, count, template } of wanted) {
    const podSet = podSets.find((candidate) => candidate.name === name);
    if (!podSet) return `has no pod set ${name}`;
    const { count: reserved = 1 } = podSet;
    if (reserved !== count) return `is for ${reserved} ${name} pods, not ${count}`;
    if (!deepEqual(requestsOf(podSet.template.spec), requestsOf(template.spec))) {
      return `asks for other resources than the ${name} pods do`;
    }
  }
  return undefined;
}

/** A limit stands in for an absent request, and `1000m` is `1`. */
function requestsOf({ containers, initContainers }: Demands): unknown {
  return [containers, initContainers].map((list) =>
    list
      .map(({ resources }) => Object.entries({ ...resources.limits, ...resources.requests }))
      .filter((requests) => requests.length > 0)
      .map((requests) =>
        Object.fromEntries(requests.map(([name, amount]) => [name, amountOf(amount).toPrecision(12)])),
      ),
  );
}

/** The webhook would have kept the templates' labels equal to the set's. */
function staleLabels({ metadata, spec }: GroupSet): Note[] {
  const { leaderTemplate, workerTemplate } = spec.leaderWorkerTemplate;
  return ([queueLabel, priorityClassLabel] as const).flatMap((key) => {
    const wanted = metadata.labels[key] ?? "";
    const stale = [leaderTemplate, workerTemplate]
      .map((template) => template?.metadata.labels[key])
      .find((value) => value && value !== wanted);
    const message = `${key} is "${wanted}" on the set, but "${String(stale)}" in a pod template`;
    return stale === undefined ? [] : [{ reason: "TemplateLabelDiffers", message }];
  });
}
