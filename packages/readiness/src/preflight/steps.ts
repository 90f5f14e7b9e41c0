// Where systems have their say in a preflight: on a workload before it is placed, and on nodes that could be added.
import type { KubeObject, View } from "@muster/predicates";
import type { NodeTraits, Placement } from "../kubernetes/candidates.js";
import type { Amounts } from "../kubernetes/requests.js";
import type { Fits, Mention } from "../results.js";
import type { Component, FindObject, PodSet } from "./demand.js";

/** One reason of an answer. The worst decides: `never`, then `later`, `unknown` and `now`. */
export interface Remark {
  readonly fits: Fits;
  readonly text: string;
  /** The names in the text that are from other namespaces. */
  readonly mentions?: readonly Mention[] | undefined;
}

export interface PlannedPods extends PodSet {
  readonly placement: Placement;
  /** Of each pod. */
  readonly requests: Amounts;
}

export interface PlannedComponent extends Component {
  readonly podSets: readonly PlannedPods[];
}

/** A workload on its way through a preflight. */
export interface Planned {
  readonly manifest: KubeObject;
  readonly queue: string | undefined;
  readonly makesClaims: readonly string[];
  readonly components: readonly PlannedComponent[];
  readonly remarks: readonly Remark[];
  /** What it takes of anything but nodes, such as a quota, under keys that a step chooses. */
  readonly reserves: Amounts;
}

export interface StepContext {
  readonly find: FindObject;
  /** All that would be applied. */
  readonly manifests: readonly KubeObject[];
  /** False for a file made by `muster dump`, whose objects have only the fields that some system reads. */
  readonly hasWholeObjects: boolean;
  /** What the pods of the existing object of that name request. */
  readonly givenBack: Amounts;
  /** The sum of the earlier workloads' `reserves`. */
  readonly reserved: Amounts;
  readonly look: <T>(at: (view: View) => T) => T;
}

/** Gives the workload with its remarks added, and with its pods as they would reach the scheduler. */
export type PreflightStep = (workload: Planned, context: StepContext) => Promise<Planned>;

/** Equal pods for which the present nodes have no room. */
export interface WantedPods extends Pick<PlannedPods, "placement" | "requests"> {
  /** All that must run at once, also those that have room. */
  readonly count: number;
}

/**
 * What an autoscaler could do for the pods: `later` if it can add nodes for them, `unknown` if it might, and `never`
 * to say why a pool that matches cannot. `nodes` are the present ones, each with whether it is large enough.
 */
export type NodePools = (
  pods: WantedPods,
  nodes: readonly (NodeTraits & { readonly suits: boolean })[],
  view: View,
) => readonly Remark[];

export function withRemarks(workload: Planned, remarks: readonly Remark[]): Planned {
  return { ...workload, remarks: [...workload.remarks, ...remarks] };
}

export function podSetsOf({ components }: Pick<Planned, "components">): PlannedPods[] {
  return components.flatMap(({ podSets }) => podSets);
}

export function withPods(workload: Planned, change: (pods: PlannedPods) => PlannedPods): Planned {
  const components = workload.components.map((one) => ({ ...one, podSets: one.podSets.map(change) }));
  return { ...workload, components };
}

/** The pods with a node selector and tolerations added to their own. */
export function confined(pods: PlannedPods, added: Pick<Placement, "nodeSelector" | "tolerations">): PlannedPods {
  const { nodeSelector, tolerations, affinity } = pods.placement;
  const placement = {
    affinity,
    nodeSelector: { ...added.nodeSelector, ...nodeSelector },
    tolerations: [...tolerations, ...added.tolerations],
  };
  return { ...pods, placement };
}
