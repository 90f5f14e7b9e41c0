import { ownedBy } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { workloadName } from "@muster/readiness";
import { wholeNumber } from "@muster/readiness/rules";
import { groupIndexAnnotation } from "@muster/rendering";
import { workloadFields } from "./fields.js";
import type { GroupSet, GroupWorkload } from "./fields.js";
import type { LwsSettings } from "./kueue.js";
import { leadersOf } from "./stateful-sets.js";

export interface Indexed {
  readonly group: number;
  readonly workload: GroupWorkload;
}

/** A set's groups against the Workloads that it owns. */
export interface SetGroups {
  readonly set: GroupSet;
  readonly nameOf: (group: number) => string;
  readonly missing: readonly number[];
  readonly kept: readonly GroupWorkload[];
  /** Of groups that the set no longer has. */
  readonly surplus: readonly Indexed[];
  /** Not named as the settings say. A running group may depend on one, so none is ever deleted. */
  readonly misnamed: readonly GroupWorkload[];
}

export function surgeOf({ spec: { replicas = 1, rolloutStrategy } }: GroupSet): number {
  const { maxSurge = 0 } = rolloutStrategy.rollingUpdateConfiguration;
  const percent = typeof maxSurge === "string" ? /^(\d+)%$/.exec(maxSurge)?.[1] : undefined;
  const surge = percent === undefined ? Number(maxSurge) : Math.ceil((replicas * Number(percent)) / 100);
  // What cannot be understood must not cost a surge group its Workload.
  return Number.isInteger(surge) ? Math.min(surge, replicas) : replicas;
}

/**
 * How many groups need a Workload, given how many leader pods are asked for. The set's status cannot tell, since it counts
 * surge groups as updated ones: going by it, Kueue takes their Workloads away halfway and the rollout hangs.
 */
export function groupCount(set: GroupSet, leaders = 0): number {
  const { replicas = 1 } = set.spec;
  return Math.max(replicas, Math.min(leaders, replicas + surgeOf(set)));
}

export function groupsOf(set: GroupSet, { shortWorkloadNames }: LwsSettings, view: View): SetGroups {
  const [length, otherLength] = shortWorkloadNames ? ([63, 253] as const) : ([253, 63] as const);
  const nameOf = (group: number): string => workloadName(set.metadata, group, length);
  const count = groupCount(set, surgeOf(set) > 0 ? leadersOf(set, view)?.spec.replicas : undefined);
  const wanted = new Map(Array.from({ length: count }, (_, group) => [nameOf(group), group]));

  const kept: GroupWorkload[] = [];
  const surplus: Indexed[] = [];
  const misnamed: GroupWorkload[] = [];
  for (const workload of view.list(workloadFields, ownedBy(set))) {
    const { name, namespace } = workload.metadata;
    const group = claimedGroup(workload);
    if (namespace !== set.metadata.namespace) continue;
    if (wanted.delete(name)) kept.push(workload);
    else if (group === undefined || group < count) misnamed.push(workload);
    else if (name !== nameOf(group) && name === workloadName(set.metadata, group, otherLength)) misnamed.push(workload);
    else surplus.push({ group, workload });
  }
  return { set, nameOf, missing: [...wanted.values()], kept, surplus, misnamed };
}

/** Older releases of Kueue tell only by the name. */
function claimedGroup({ metadata: { name, annotations } }: GroupWorkload): number | undefined {
  return wholeNumber(annotations[groupIndexAnnotation] ?? /-(\d+)-[0-9a-f]{5}$/.exec(name)?.[1]);
}
