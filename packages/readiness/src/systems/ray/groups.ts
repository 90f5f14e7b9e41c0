// What a cluster's spec asks for. A RayService holds the same spec, as the pattern for its clusters.
import { counter } from "@muster/predicates";
import type { Selected, View } from "@muster/predicates";
import { asksForGpus, gpuRequestFields, ofAllParts, replicas } from "../../authoring.js";
import type { Replicas } from "../../authoring.js";

const template = { spec: gpuRequestFields } as const;

export const scaleFields = { replicas: counter, minReplicas: counter, maxReplicas: Number, suspend: Boolean } as const;

export const layoutFields = {
  suspend: Boolean,
  headGroupSpec: { template },
  workerGroupSpecs: [{ groupName: String, ...scaleFields, numOfHosts: Number, template }],
} as const;
export type Layout = Selected<typeof layoutFields>;

/** The head, or a worker group. */
export interface Group {
  readonly name: string;
  readonly replicas: number;
  /** The pods of one replica. */
  readonly hosts: number;
  readonly onGpus: boolean;
}

interface Scale {
  readonly replicas: number;
  readonly minReplicas: number;
  readonly maxReplicas: number | undefined;
  readonly suspend: boolean | undefined;
}

export function wantedReplicas({ replicas, minReplicas, maxReplicas = Infinity, suspend }: Scale): number {
  return suspend ? 0 : Math.max(0, minReplicas, Math.min(replicas, maxReplicas));
}

export function headOf({ headGroupSpec }: Layout, view: View): Group {
  return { name: "head", replicas: 1, hosts: 1, onGpus: asksForGpus(headGroupSpec.template.spec, view) };
}

export function workerGroupsOf({ workerGroupSpecs }: Layout, view: View): Group[] {
  return workerGroupSpecs.map((group) => ({
    name: group.groupName ?? "",
    replicas: wantedReplicas(group),
    hosts: Math.max(1, group.numOfHosts ?? 1),
    onGpus: asksForGpus(group.template.spec, view),
  }));
}

/** Ray puts work on any group that suits it, so one group without replicas does not take the cluster down. */
export function countOf(groups: readonly (Group & { readonly serving?: number })[]): Replicas {
  const sum = ofAllParts(groups.map((group) => replicas(group.serving ?? 0, group.replicas, group.onGpus)));
  return replicas(sum?.ready ?? 0, sum?.desired ?? 0, sum?.onGpus ?? false);
}
