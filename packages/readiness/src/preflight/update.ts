// A workload that exists already: which pods it keeps, and whether its rollout has room to begin.
import { deepEqual } from "@muster/predicates";
import { plural } from "../core/text.js";
import { gpusIn, lacking, sumOf } from "../kubernetes/requests.js";
import type { Amounts } from "../kubernetes/requests.js";
import type { Component } from "./demand.js";
import type { Bound } from "./nodes.js";
import { placementOf, podsOf } from "./placement.js";
import type { Pods, Request, Surroundings } from "./placement.js";
import type { PlannedComponent, PlannedPods, Remark } from "./steps.js";
import { hasAllOf } from "./templates.js";
import { about } from "./words.js";

/** The existing object's components, as far as they can be read. */
export interface Stored {
  readonly components: readonly Component[];
  readonly whole: boolean;
  /** Some of its pods are of an earlier template. */
  readonly isRollingOut: boolean;
}

type Change = "changed" | "unchanged" | "unsure";

function changeOf(component: PlannedComponent, stored: Stored | undefined): Change {
  if (!stored) return "unsure";
  if (stored.isRollingOut) return "changed";
  const before = stored.components.find(({ name }) => name === component.name);
  const isKept = ({ role, count, template }: PlannedPods): boolean => {
    const old = before?.podSets.find((one) => one.role === role);
    if (!stored.whole) return hasAllOf(old?.template, template, false);
    return old?.count === count && hasAllOf(old.template, template, true);
  };
  if (!component.podSets.every(isKept)) return "changed";
  return stored.whole ? "unchanged" : "unsure";
}

const likenesses: readonly ((a: Amounts, b: Amounts) => boolean)[] = [
  deepEqual,
  (a, b) => gpusIn(a) === gpusIn(b),
  (a, b) => gpusIn(a) > 0 === gpusIn(b) > 0,
  () => true,
];

/** Gives each pod to the pod set that it is most like. Those that are left over would be scaled away. */
function share(own: readonly Bound[], components: readonly PlannedComponent[]): Map<PlannedPods, Bound[]> {
  const sets = components.flatMap(({ replicas, podSets }) =>
    podSets.map((pods) => ({ pods, most: replicas * pods.count, members: [] as Bound[] })),
  );
  let left = own.filter(({ terminating }) => !terminating);
  for (const isLike of likenesses) {
    left = left.filter((pod) => {
      const set = sets.find(({ pods, most, members }) => members.length < most && isLike(pods.requests, pod.requests));
      set?.members.push(pod);
      return !set;
    });
  }
  return new Map(sets.map(({ pods, members }) => [pods, members]));
}

export interface Update {
  /** What it comes to once the rollout is over. */
  readonly request: Request;
  /** Why it might not get there. */
  rolloutRemarks(): Remark[];
}

export function updateOf(
  workload: string,
  components: readonly PlannedComponent[],
  stored: Stored | undefined,
  around: Surroundings,
): Update {
  const shares = share(around.own, components);
  const membersOf = ({ podSets }: PlannedComponent): Bound[] => podSets.flatMap((pods) => shares.get(pods) ?? []);
  const changes = new Map(components.map((one) => [one, changeOf(one, stored)]));
  const isUnchanged = (one: PlannedComponent): boolean => changes.get(one) === "unchanged";
  const kept = new Set(components.filter(isUnchanged).flatMap(membersOf));
  const matched = new Set(components.flatMap(membersOf));
  const lacks = (one: PlannedComponent, pods: PlannedPods): number =>
    one.replicas * pods.count - (isUnchanged(one) ? (shares.get(pods)?.length ?? 0) : 0);
  const missing = components.map((one) => ({
    ...one,
    podSets: one.podSets.map((pods) => ({ ...pods, count: lacks(one, pods) })),
  }));
  const added = podsOf(workload, missing, () => 1);
  const least: Pods[] = podsOf(workload, components, ({ replicas, minReplicas = replicas }) => minReplicas);

  function firstStep(component: PlannedComponent): Remark[] {
    const { rollout, replicas, podSets } = component;
    const old = membersOf(component);
    if (!rollout || old.length === 0 || rollout.maxUnavailable >= replicas || isUnchanged(component)) return [];
    const size = podSets.reduce((sum, { count }) => sum + count, 0);
    const leaving = around.own.filter((pod) => !matched.has(pod));
    // A Deployment is scaled first, and rolled then.
    const mayGo = rollout.maxUnavailable + (components.length === 1 ? Math.floor(leaving.length / size) : 0);
    const needed = mayGo > 0 ? 1 : 1 + Math.max(0, replicas - Math.ceil(old.length / size));
    const pods = podsOf(workload, [component], () => needed);
    const beside = placementOf({ added: pods, least: pods, leaving, staying: old }, around);
    if (beside.every(({ fits }) => fits === "now")) return [];
    if (rollout.maxUnavailable === 0) {
      const text = `its rollout may take no old replica down before a new one is ready (maxUnavailable comes to 0), so it needs room beside the ${plural(old.length, "old pod")}`;
      const isSure = changes.get(component) === "changed";
      return [
        { fits: "unknown", text: about(component, text) } as const,
        ...beside.map((remark) => (isSure ? remark : ({ ...remark, fits: "unknown" } as const))),
        ...(isSure
          ? []
          : [
              {
                fits: "unknown",
                text: "there is no rollout unless its pod template changes, which cannot be told here",
              } as const,
            ]),
      ];
    }
    if (replacesInPlace(component)) return [];
    const text = `its new pods do not fit where single old ones are, so its rollout may stall with ${plural(mayGo, "replica")} down`;
    return [{ fits: "unknown", text: about(component, text) }];
  }

  function replacesInPlace({ name, podSets }: PlannedComponent): boolean {
    const before = stored?.whole ? stored.components.find((one) => one.name === name) : undefined;
    return podSets.every((pods) => {
      const usable = around.nodes.now.usable(pods.placement);
      const fitsInPlaceOf = ({ node, requests }: Bound): boolean =>
        usable.has(node) && lacking(pods.requests, sumOf([around.free.get(node) ?? {}, requests])).length === 0;
      const grows = pods.count > (before?.podSets.find(({ role }) => role === pods.role)?.count ?? Infinity);
      return !grows && (shares.get(pods) ?? []).every(fitsInPlaceOf);
    });
  }

  return {
    request: { added, least, leaving: around.own.filter((pod) => !kept.has(pod)), staying: [] },
    rolloutRemarks: () => components.flatMap(firstStep),
  };
}
