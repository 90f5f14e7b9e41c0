import { amountOf, eachValue } from "@muster/predicates";
import type { InputOf, Selected, View } from "@muster/predicates";
import { failing, ifVisible, joined, progressing, quoted } from "../../authoring.js";
import type { Finding } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { ClusterQueue, Workload } from "./kinds.js";

/** Before Kueue 0.19 the reason is `Pending` for all of these, and only the message tells them apart. */
const shortages = [
  {
    reasons: ["WaitingForQuota", "WaitingForPreemptedWorkloads"],
    text: /insufficient unused quota|Pending the preemption/,
    reason: "WaitingForQuota",
    advice: undefined,
  },
  {
    reasons: ["TopologyPlacementFailed"],
    text: /topology "[^"]*" (doesn't allow|allows) to fit/,
    reason: "TopologyPlacementFailed",
    advice: undefined,
  },
  {
    reasons: ["ExceedsMaxQuota"],
    text: /insufficient quota for/,
    reason: "ExceedsMaxQuota",
    advice: "Raise the ClusterQueue's quota, or ask for less: this request can never fit",
  },
  {
    reasons: ["NoMatchingFlavor"],
    text: /couldn't assign flavors/,
    reason: "NoMatchingFlavor",
    advice: "Make the ClusterQueue's resources and flavors match the pods' requests, node selector and tolerations",
  },
];

/** What the scheduler's refusal says of quota or flavors, if it is about them. */
export function shortageOf(reason: string | undefined, message: string | undefined): Finding | undefined {
  const text = quoted(message);
  // A pod set needs only one of the flavors that were tried, and a Workload needs all of its pod sets.
  const worst = (message ?? "").split("; ").reduce(
    (rank, podSet) =>
      Math.max(
        rank,
        shortages.findIndex((shortage) => shortage.text.test(podSet)),
      ),
    -1,
  );
  const shortage = shortages.find(({ reasons }) => reasons.includes(reason ?? "")) ?? shortages[worst];
  if (!shortage) return undefined;
  const { advice } = shortage;
  return advice === undefined
    ? progressing(shortage.reason, text, { waitsForCapacity: true })
    : failing(shortage.reason, text, { hint: { advice } });
}

const container = { restartPolicy: String, resources: { requests: eachValue(true), limits: eachValue(true) } } as const;
const podSpec = { containers: [container], initContainers: [container] } as const;

const requestFields = Workload.select({
  metadata: { ownerReferences: [{ kind: String, name: String, uid: String }] },
  spec: { podSets: [{ count: Number, template: { spec: podSpec } }] },
});

const podRequests = Pod.select({ spec: podSpec });

const quotaFields = ClusterQueue.select({
  spec: {
    cohort: String,
    cohortName: String,
    resourceGroups: [{ coveredResources: [String], flavors: [{ resources: [{ name: String, nominalQuota: true }] }] }],
  },
});

/** Why the queue could never admit the Workload, for when the scheduler has left no word. */
export function misfit(workload: string, clusterQueue: string, view: View): Finding | undefined {
  const requests = view.get(requestFields, workload);
  const queue = view.get(quotaFields, clusterQueue);
  if (!requests || !queue) return undefined;
  const { cohort, cohortName = cohort, resourceGroups } = queue.spec;
  const totals = [...totalsOf(requests)].filter(([, amount]) => amount > 0);

  // Only likely, since Kueue can be told to ignore resources.
  const covered = new Set(resourceGroups.flatMap(({ coveredResources }) => coveredResources));
  const uncovered = totals.flatMap(([resource]) => (covered.has(resource) ? [] : [resource])).sort();
  if (uncovered.length > 0) {
    const names = uncovered.join(", ");
    return failing("ResourceNotCovered", `likely cause: it does not cover ${names}, which the Workload requests`, {
      hint: { advice: `Give ClusterQueue ${clusterQueue} a quota for ${names}, or drop the request` },
    });
  }

  // Kueue applies a LimitRange's defaults too. They are not in the Workload, but show in its pods.
  const defaulted = (ifVisible(() => resourcesOfPods(requests, view)) ?? []).filter((name) => !covered.has(name));
  if (defaulted.length > 0) {
    const names = defaulted.join(", ");
    const message = `likely cause: it does not cover ${names}, which was added to the pods, as a LimitRange does`;
    return failing("ResourceNotCovered", message, {
      hint: { advice: `Give ClusterQueue ${clusterQueue} a quota for ${names}, or drop the LimitRange's default` },
    });
  }

  if (cohortName) return undefined;
  const quotas = resourceGroups.flatMap(({ flavors }) => flavors.flatMap(({ resources }) => resources));
  const excess = totals.flatMap(([resource, total]) => {
    const quota = sum(quotas.filter(({ name }) => name === resource).map(({ nominalQuota }) => amountOf(nominalQuota)));
    return rounded(total) > rounded(quota)
      ? [`${rounded(total)} ${resource} against a quota of ${rounded(quota)}`]
      : [];
  });
  if (excess.length === 0) return undefined;
  return shortageOf("ExceedsMaxQuota", joined(" ", "likely cause: the Workload requests", excess.sort().join(", ")));
}

/** The pods that wait for a Workload are among its owners. */
function resourcesOfPods({ metadata }: InputOf<typeof requestFields>, view: View): string[] {
  const requested = metadata.ownerReferences.flatMap(({ kind, name, uid }) => {
    const pod = kind === Pod.kind ? view.get(podRequests, name) : undefined;
    if (!pod || pod.metadata.uid !== uid) return [];
    return [...pod.spec.containers, ...pod.spec.initContainers].flatMap((each) => Object.entries(requestsOf(each)));
  });
  return [...new Set(requested.flatMap(([resource, quantity]) => (amountOf(quantity) > 0 ? [resource] : [])))].sort();
}

function totalsOf({ spec }: InputOf<typeof requestFields>): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { count = 1, template } of spec.podSets) {
    const { containers, initContainers } = template.spec;
    const resources = [...containers, ...initContainers].flatMap((each) => Object.keys(requestsOf(each)));
    for (const resource of new Set(resources))
      totals.set(resource, (totals.get(resource) ?? 0) + count * podRequest(template.spec, resource));
  }
  return totals;
}

/** Init containers run one at a time, each beside the sidecars that started before it. */
function podRequest({ containers, initContainers }: Selected<typeof podSpec>, resource: string): number {
  const requestOf = (each: Selected<typeof container>): number => amountOf(requestsOf(each)[resource] ?? 0);
  let sidecars = 0;
  let peak = 0;
  for (const each of initContainers) {
    peak = Math.max(peak, sidecars + requestOf(each));
    if (each.restartPolicy === "Always") sidecars += requestOf(each);
  }
  return Math.max(peak, sidecars + sum(containers.map(requestOf)));
}

function requestsOf({ resources }: Selected<typeof container>): Record<string, unknown> {
  return { ...resources.limits, ...resources.requests };
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/** Three times 100m is not more than 300m. */
function rounded(amount: number): number {
  return Number(amount.toPrecision(14));
}

export const quotaReads = [requestFields, podRequests, quotaFields];
