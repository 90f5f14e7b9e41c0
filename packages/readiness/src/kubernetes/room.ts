// What a node offers, what its pods hold of that, and whether one more pod fits.
import { combine, defineIndex, eachValue, groupOf } from "@muster/predicates";
import type { InputOf, Selected } from "@muster/predicates";
import { basicsOf, controllerOf, probe } from "../core/judge.js";
import type { Common, Probe, ReadinessView } from "../core/judge.js";
import { nodeTraits, placementFields, selects, untolerated } from "./candidates.js";
import type { NodeTraits, Placement } from "./candidates.js";
import { DaemonSet, Job, Node, Pod } from "./kinds.js";
import { amountsOf, lacking, requestFields, requestsOf, sumOf } from "./requests.js";
import type { Amounts } from "./requests.js";

/** The part of a pod spec that decides which nodes it fits. */
export const shapeFields = { ...placementFields, ...requestFields } as const;

/** Pods of one shape fit the same nodes. */
export interface PodShape {
  readonly placement: Placement;
  readonly requests: Amounts;
}

export function podShapeOf(spec: Selected<typeof shapeFields>): PodShape {
  const { nodeSelector, affinity, tolerations } = spec;
  return { placement: { nodeSelector, affinity, tolerations }, requests: requestsOf(spec) };
}

/** In the form of an object, so that a text which names it is hidden from those who may not see its namespace. */
export interface Named {
  readonly kind: string;
  readonly metadata: { readonly namespace: string; readonly name: string; readonly uid: string };
}

/** A pod that is bound to a node and has not finished. */
export interface Holder extends Named {
  readonly requests: Amounts;
  /** It holds its share until it is gone. */
  readonly terminating: boolean;
  /** A DaemonSet's pod or a static one, which is there for as long as the node is. */
  readonly staysWithNode: boolean;
  /** It belongs to a Job that nothing but a CronJob controls, so it ends without waiting for its siblings. */
  readonly finishes: boolean;
  /** Its controller, that one's controller and so on. */
  readonly owners: readonly Named[];
  /** The last of those, or else the pod itself. */
  readonly workload: Named;
}

const bindingFields = Pod.select({ spec: { nodeName: String }, status: { phase: String } });

/** The pods that hold a share of this node. */
export const holdersOn = defineIndex(bindingFields, ({ spec, status }) => [
  status.phase === "Succeeded" || status.phase === "Failed" ? undefined : spec.nodeName,
]);

/** What a pod holds, or will once it has a node. */
export const holding: Probe<Holder> = probe(
  combine(Pod.select({ spec: requestFields }), basicsOf(Pod).common),
  (pod, view) => {
    const { namespace, name, uid, deletionTimestamp } = pod.metadata;
    const self = { kind: Pod.kind, metadata: { namespace, name, uid } };
    const owners = ownersOf(pod, view);
    return {
      ...self,
      requests: requestsOf(pod.spec),
      terminating: deletionTimestamp !== undefined,
      staysWithNode: owners[0]?.kind === DaemonSet.kind || owners[0]?.kind === Node.kind,
      finishes: isOfJob(pod) && owners.slice(1).every(({ kind }) => kind === "CronJob"),
      owners,
      workload: owners.at(-1) ?? self,
    };
  },
);

function isOfJob(pod: Common): boolean {
  const controller = controllerOf(pod);
  return controller?.kind === Job.kind && groupOf(controller.apiVersion ?? "") === Job.group;
}

function ownersOf(pod: Common, view: ReadinessView): Named[] {
  const { namespace } = pod.metadata;
  const known = view.ancestors(pod).map(({ kind, name, uid }) => ({ kind: kind.kind, name, uid }));
  const controller = controllerOf(pod);
  return (known.length > 0 || !controller ? known : [controller]).map(({ kind = "", name = "", uid = "" }) => ({
    kind,
    metadata: { namespace, name, uid },
  }));
}

export const offerFields = combine(
  nodeTraits,
  Node.select({ status: { allocatable: eachValue(true), capacity: eachValue(true) } }),
);

/** A node without its pods. */
export interface Offer extends NodeTraits {
  readonly allocatable: Amounts;
  readonly capacity: Amounts;
}

export function offerOf({ status, ...traits }: InputOf<typeof offerFields>): Offer {
  return { ...traits, allocatable: amountsOf(status.allocatable), capacity: amountsOf(status.capacity) };
}

/** A node with its pods. They are all of them only if `isComplete(view.coverage(Pod))`. */
export interface Room extends Offer {
  readonly holders: readonly Holder[];
  /** The sum of their requests. */
  readonly held: Amounts;
}

/** `view.answer(nodeRoom, name)` for one node, `view.probe(nodeRoom, everywhere)` for all. */
export const nodeRoom: Probe<Room> = probe(offerFields, (node, view) => {
  const holders = view.probe(holding, holdersOn(node.metadata.name));
  return { ...offerOf(node), holders, held: heldBy(holders) };
});

export function heldBy(holders: readonly Holder[]): Amounts {
  return sumOf(holders.map(({ requests }) => requests));
}

/** Whether the scheduler may put the pod on the node as it is now, if there is room. */
export function isUsable(placement: Placement, node: NodeTraits): boolean {
  return selects(placement, node) && untolerated(placement, node).length === 0;
}

/** On the empty node, or beside what is `held` there. */
export function fitsOn({ placement, requests }: PodShape, node: Offer, held: Amounts = {}): boolean {
  return isUsable(placement, node) && lacking(requests, node.allocatable, held).length === 0;
}

export const roomReads = [holdersOn, holding, nodeRoom, Pod.select({ spec: shapeFields })];
