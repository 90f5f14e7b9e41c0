import { combine, defineIndex } from "@muster/predicates";
import type { Identity, InputOf, Query, View } from "@muster/predicates";
import { ifVisible, nodeOf, podNode, podsInTheWay, podsOf } from "../../authoring.js";
import type { ReadinessView, Verdict } from "../../authoring.js";
import { DaemonSet, Pod } from "../../kubernetes/kinds.js";
import { domainLabel } from "./kinds.js";

const driverPodFields = combine(
  podNode,
  Pod.select({
    metadata: { labels: { [domainLabel]: String }, ownerReferences: [{ kind: String, controller: Boolean }] },
    spec: { containers: [{ name: String }], resourceClaims: [{ name: String }] },
  }),
);
type DriverPod = InputOf<typeof driverPodFields>;

function mayBelongTo(ownerKind: string, { metadata }: DriverPod): boolean {
  return metadata.ownerReferences.every(({ kind, controller }) => !controller || kind === ownerKind);
}

function domainServedBy(pod: DriverPod): string | undefined {
  return mayBelongTo("DaemonSet", pod) ? pod.metadata.labels[domainLabel] : undefined;
}

const daemons = defineIndex(driverPodFields, (pod) => {
  const uid = domainServedBy(pod);
  return uid === undefined ? [] : [uid, `${uid}/${nodeOf(pod) ?? ""}`];
});

/** A pod with a claim may wait for the controller, and so is never taken for it. */
const controllers = defineIndex(driverPodFields, (pod) => {
  const { containers, resourceClaims } = pod.spec;
  const fits = containers.some(({ name }) => name === "compute-domain") && resourceClaims.length === 0;
  return fits && mayBelongTo("ReplicaSet", pod) ? [""] : [];
})("");

export function isDaemon(view: View, { metadata }: Identity): boolean {
  const pod = view.get(driverPodFields, metadata.name);
  return pod !== undefined && domainServedBy(pod) !== undefined;
}

/** The verdicts on the domain's daemon pods on one node. */
export function daemonsOn(view: ReadinessView, domainUid: string, nodeName: string): Verdict[] {
  return view.verdicts(Pod, daemons(`${domainUid}/${nodeName}`)).results();
}

export function unreadyDaemons(view: ReadinessView, domainUid: string): Verdict[] {
  return ifVisible(() => podsOf(view, daemons(domainUid)).in("unready", "stranded")) ?? [];
}

export const daemonSets: (domainUid: string) => Query = defineIndex(
  DaemonSet.select({ metadata: { labels: { [domainLabel]: String } } }),
  (set) => [set.metadata.labels[domainLabel]],
);

/** The domain's DaemonSet, if it is known to lack a pod. */
export function setsLackingDaemons(view: ReadinessView, domainUid: string): Verdict[] {
  const sets = ifVisible(() => view.verdicts(DaemonSet, daemonSets(domainUid)).results()) ?? [];
  return sets.filter(({ reason }) => reason === "PodsUnavailable" || reason === "FailedCreate");
}

/** The pods of the driver's controller, if none of them is up. */
export function controllerDown(view: ReadinessView): Verdict[] {
  const pods = ifVisible(() => podsOf(view, controllers));
  return !pods || pods.count("serving") > 0 ? [] : podsInTheWay(pods, true);
}

export const driverPodsReads = [daemons, daemonSets, controllers];
