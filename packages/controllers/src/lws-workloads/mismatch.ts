// With Kueue's webhook off, nothing stops a set from outgrowing the quota that its Workloads have reserved.
import { deepEqual } from "@muster/predicates";
import { amountOf, priorityClassLabel, queueLabel } from "@muster/readiness/rules";
import type { Note } from "../plan.js";
import type { GroupSet, GroupWorkload, Template } from "./fields.js";
import type { SetGroups } from "./groups.js";

type Demands = Pick<Template["spec"], "containers" | "initContainers">;

export function mismatches({ set, kept }: SetGroups): Note[] {
  const stale = kept.flatMap((workload) => {
    const how = differenceOf(set, workload);
    return how === undefined ? [] : [`Workload/${workload.metadata.name} ${how}`];
  });
  const others = stale.length > 1 ? `, and ${stale.length - 1} more differ` : "";
  const remedy = "pod sets cannot be updated, so undo the change or scale the set to 0 and back";
  return [
    ...stale.slice(0, 1).map((first) => ({ reason: "WorkloadOutOfDate", message: `${first}${others}; ${remedy}` })),
    ...staleLabels(set),
  ];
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
