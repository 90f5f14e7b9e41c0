// Gives each replica the first flavors that have quota for it, as Kueue does.
import { eachValue } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import {
  amountIn,
  amountsOf,
  confined,
  formatAmount,
  inWords,
  isGpuResource,
  meets,
  podSetsOf,
  sumOf,
  times,
  untolerated,
  withRemarks,
} from "../../authoring.js";
import type { Amounts, Planned, PlannedComponent, PlannedPods, Remark, StepContext } from "../../authoring.js";
import { ClusterQueue, ResourceFlavor } from "./kinds.js";

const quota = { name: String, nominalQuota: true, borrowingLimit: true, lendingLimit: true } as const;

export const usageFields = ClusterQueue.select({
  spec: {
    cohort: String,
    cohortName: String,
    resourceGroups: [{ coveredResources: [String], flavors: [{ name: String, resources: [quota] }] }],
  },
  status: { flavorsReservation: [{ name: String, resources: [{ name: String, total: true }] }] },
});
type Queue = InputOf<typeof usageFields>;

export const flavorFields = ResourceFlavor.select({
  spec: {
    nodeLabels: eachValue(String),
    nodeTaints: [{ key: String, value: String, effect: String }],
    tolerations: [{ key: String, operator: String, value: String, effect: String }],
  },
});
type Flavor = InputOf<typeof flavorFields>;

/** What a queue has of one resource in one flavor. */
interface Quota {
  readonly key: string;
  readonly flavor: string;
  readonly resource: string;
  readonly nominal: number;
  readonly used: number;
  readonly borrowable: number;
  readonly lendable: number;
}

function quotasOf({ metadata, spec, status }: Queue): Quota[] {
  const flavors = spec.resourceGroups.flatMap((group) => group.flavors);
  return flavors.flatMap(({ name: flavor = "", resources }) =>
    resources.map(({ name: resource = "", nominalQuota, borrowingLimit, lendingLimit }) => {
      const amount = (quantity: unknown, otherwise: number): number =>
        quantity === undefined ? otherwise : amountIn(amountsOf({ [resource]: quantity }), resource);
      const used = status.flavorsReservation
        .find(({ name }) => name === flavor)
        ?.resources.find(({ name }) => name === resource);
      return {
        key: keyOf(metadata.name, flavor, resource),
        flavor,
        resource,
        nominal: amount(nominalQuota, 0),
        used: amount(used?.total, 0),
        borrowable: amount(borrowingLimit, Infinity),
        lendable: amount(lendingLimit, Infinity),
      };
    }),
  );
}

function keyOf(queue: string, flavor: string, resource: string): string {
  return `${queue} ${flavor} ${resource}`;
}

function cohortOf({ spec }: Queue): string {
  return spec.cohortName ?? spec.cohort ?? "";
}

export function assignFlavors(
  workload: Planned,
  queue: Queue,
  flavors: readonly Flavor[],
  context: StepContext,
): Planned {
  const title = `ClusterQueue ${queue.metadata.name}`;
  const refusals = podSetsOf(workload).flatMap((pods) => refusalsOf(pods, queue, flavors));
  if (refusals.some(({ fits }) => fits === "never")) return withRemarks(workload, refusals);

  const cohort = cohortOf(queue);
  const peers = cohort === "" ? [] : context.look((view) => view.list(usageFields));
  const lent = peers
    .filter((peer) => cohortOf(peer) === cohort && peer.metadata.name !== queue.metadata.name)
    .flatMap(quotasOf);
  const quotas = quotasOf(queue);
  const taken = ({ key, used }: Quota): number => used + amountIn(context.reserved, key);
  function withBorrowed(own: Quota, spare: (peer: Quota) => number): number {
    const alike = lent.filter(({ flavor, resource }) => flavor === own.flavor && resource === own.resource);
    return (
      own.nominal +
      Math.min(
        own.borrowable,
        alike.reduce((sum, peer) => sum + Math.min(peer.lendable, spare(peer)), 0),
      )
    );
  }
  const back = new Map(Object.entries(context.givenBack));
  function givenBack({ resource, used }: Quota): number {
    const amount = Math.min(used, back.get(resource) ?? 0);
    back.set(resource, (back.get(resource) ?? 0) - amount);
    return amount;
  }
  const amounts = (of: (quota: Quota) => number): Amounts =>
    Object.fromEntries(quotas.map((one) => [one.key, of(one)]));
  const returned = amounts(givenBack);
  const unused = amounts(
    (one) => withBorrowed(one, (peer) => peer.nominal - taken(peer)) - taken(one) + amountIn(returned, one.key),
  );
  const most = amounts((one) => withBorrowed(one, ({ nominal }) => nominal));

  function attempt(available: Amounts, remarks: readonly Remark[]): Planned | undefined {
    const assigned = assignAll(workload.components, available, (pods) => choicesFor(pods, queue, flavors));
    return (
      assigned &&
      withRemarks(
        {
          ...workload,
          components: assigned.components,
          reserves: sumOf([workload.reserves, assigned.usage, times(returned, -1)]),
        },
        [...refusals, ...remarks],
      )
    );
  }
  const shortOf = (available: Amounts, has: string): string =>
    `${title} ${describeShortage(workload, queue, flavors, available, has)}`;
  const isUsageLeftOut = !context.hasWholeObjects && queue.status.flavorsReservation.length === 0;
  const admitted: Remark = isUsageLeftOut
    ? { fits: "unknown", text: `the dump does not say how much of the quota of ${title} is in use` }
    : { fits: "now", text: `${title} has quota for it` };
  const planned =
    attempt(unused, [admitted]) ?? attempt(most, [{ fits: "later", text: shortOf(unused, "has unused") }]);
  if (planned) return planned;
  // A Cohort object can have quota and a parent of its own.
  const unlimited = amounts(({ nominal, borrowable }) => nominal + (cohort === "" ? 0 : borrowable));
  const text = shortOf(most, "allows at most");
  return (
    attempt(unlimited, [{ fits: "unknown", text: `${text}, unless cohort ${cohort} has more than its queues` }]) ??
    withRemarks(workload, [{ fits: "never", text }])
  );
}

/** For each resource group that the pods need: its resources, and the flavors that suit the pods. */
type Choices = readonly {
  readonly resources: readonly string[];
  readonly queue: string;
  readonly flavors: readonly Flavor[];
}[];

function choicesFor(pods: PlannedPods, { metadata, spec }: Queue, flavors: readonly Flavor[]): Choices {
  return spec.resourceGroups
    .map((group) => ({
      queue: metadata.name,
      resources: group.coveredResources.filter((resource) => amountIn(pods.requests, resource) > 0),
      flavors: group.flavors.flatMap(
        ({ name }) => flavors.find((flavor) => flavor.metadata.name === name && suits(flavor, pods)) ?? [],
      ),
    }))
    .filter(({ resources }) => resources.length > 0);
}

/** Only what the pods say of the flavor's own labels counts. */
function suits({ spec: { nodeLabels, nodeTaints, tolerations } }: Flavor, pods: PlannedPods): boolean {
  const { placement } = confined(pods, { nodeSelector: {}, tolerations });
  const terms = placement.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms;
  const allows = (requirement: Parameters<typeof meets>[1]): boolean =>
    !Object.hasOwn(nodeLabels, requirement.key ?? "") || meets(nodeLabels, requirement);
  return (
    untolerated(placement, { spec: { taints: nodeTaints, unschedulable: false } }).length === 0 &&
    Object.entries(placement.nodeSelector).every(([key, value]) => allows({ key, operator: "In", values: [value] })) &&
    (terms.length === 0 || terms.some(({ matchExpressions }) => matchExpressions.every(allows)))
  );
}

function refusalsOf(pods: PlannedPods, queue: Queue, flavors: readonly Flavor[]): Remark[] {
  const title = `ClusterQueue ${queue.metadata.name}`;
  const choices = choicesFor(pods, queue, flavors);
  const uncovered = Object.keys(pods.requests).filter(
    (name) => name !== "pods" && !choices.some(({ resources }) => resources.includes(name)),
  );
  return [
    ...uncovered.map((resource): Remark =>
      resource === "cpu" || resource === "memory" || isGpuResource(resource)
        ? { fits: "never", text: `${title} has no quota for ${resource}` }
        : {
            fits: "unknown",
            text: `${title} has no quota for ${resource}, which it needs unless Kueue is told to ignore that`,
          },
    ),
    ...choices
      .filter((choice) => choice.flavors.length === 0)
      .map(({ resources }): Remark => ({
        fits: "never",
        text: `no flavor of ${title} for ${resources.join(", ")} matches its node selector and tolerations`,
      })),
  ];
}

/** Replicas that get different flavors become components of their own. Undefined if the quota runs out. */
function assignAll(
  wanted: readonly PlannedComponent[],
  available: Amounts,
  choicesOf: (pods: PlannedPods) => Choices,
): { readonly components: PlannedComponent[]; readonly usage: Amounts } | undefined {
  const components: PlannedComponent[] = [];
  let usage: Amounts = {};
  const left = (key: string): number => amountIn(available, key) - amountIn(usage, key);
  for (const component of wanted) {
    for (let waiting = component.replicas; waiting > 0;) {
      const replica = assignOne(component.podSets, left, choicesOf);
      if (!replica) return undefined;
      const replicas = Math.min(
        waiting,
        ...Object.entries(replica.usage).map(([key, amount]) => Math.floor(left(key) / amount)),
      );
      // Kueue admits a Job only as a whole, so its pods take no turns.
      components.push({ ...component, replicas, minReplicas: undefined, podSets: replica.podSets });
      usage = sumOf([usage, times(replica.usage, replicas)]);
      waiting -= replicas;
    }
  }
  return { components, usage };
}

function assignOne(
  wanted: readonly PlannedPods[],
  left: (key: string) => number,
  choicesOf: (pods: PlannedPods) => Choices,
): { readonly podSets: PlannedPods[]; readonly usage: Amounts } | undefined {
  const podSets: PlannedPods[] = [];
  let usage: Amounts = {};
  for (const asked of wanted) {
    let pods = asked;
    for (const { queue, resources, flavors } of choicesOf(asked)) {
      const needs = ({ metadata }: Flavor): [string, number][] =>
        resources.map((resource) => [
          keyOf(queue, metadata.name, resource),
          asked.count * amountIn(asked.requests, resource),
        ]);
      const before = usage;
      const flavor = flavors.find((one) =>
        needs(one).every(([key, amount]) => amountIn(before, key) + amount <= left(key)),
      );
      if (!flavor) return undefined;
      usage = sumOf([usage, Object.fromEntries(needs(flavor))]);
      pods = confined(pods, { nodeSelector: flavor.spec.nodeLabels, tolerations: flavor.spec.tolerations });
    }
    podSets.push(pods);
  }
  return { podSets, usage };
}

/** `has unused 4 GPUs in flavor h100, and it needs 8`. */
function describeShortage(
  workload: Planned,
  queue: Queue,
  flavors: readonly Flavor[],
  available: Amounts,
  has: string,
): string {
  const wanted = sumOf(
    workload.components.flatMap(({ replicas, podSets }) =>
      podSets.map(({ count, requests }) => times(requests, replicas * count)),
    ),
  );
  const suited = new Set(
    podSetsOf(workload)
      .flatMap((pods) => choicesFor(pods, queue, flavors))
      .flatMap((choice) => choice.flavors.map(({ metadata }) => metadata.name)),
  );
  const shares = Object.entries(wanted).flatMap(([resource, amount]) => {
    const offers = quotasOf(queue)
      .filter((one) => one.resource === resource && suited.has(one.flavor))
      .map(({ flavor, key }) => ({ flavor, amount: Math.max(0, amountIn(available, key)) }));
    const share = offers.reduce((sum, offer) => sum + offer.amount, 0) / amount;
    return offers.length > 0 ? [{ resource, amount, offers, share }] : [];
  });
  const [scarcest] = shares.sort((a, b) => a.share - b.share);
  if (!scarcest) return "has too little quota";
  const { resource, amount, offers, share } = scarcest;
  const offered = offers.map((offer) => `${inWords(resource, offer.amount)} in flavor ${offer.flavor}`).join(" and ");
  return `${has} ${offered}, and it needs ${formatAmount(resource, amount)}${share >= 1 ? ", each group's pods within one flavor" : ""}`;
}
