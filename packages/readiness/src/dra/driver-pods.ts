import { combine, defineIndex } from "@muster/predicates";
import type { Identity, InputOf, View } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import type { ReadinessView } from "../core/judge.js";
import type { Verdict } from "../core/verdict.js";
import { nodeOf, operandPodFields, roleOfPod } from "../gpu-operator/operands.js";
import { Pod } from "../kubernetes/kinds.js";
import { podsInTheWay, podsOf } from "../kubernetes/owned-pods.js";

/** Holds a domain's uid. It is the only tie between a domain and the driver's objects, and it crosses namespaces. */
export const domainLabel = "resource.nvidia.com/computeDomain";

const driverPodFields = combine(operandPodFields, Pod.select({ metadata: { labels: { [domainLabel]: String } } }));
type DriverPod = InputOf<typeof driverPodFields>;

function mayBelongTo(ownerKind: string, { metadata }: DriverPod): boolean {
  return metadata.ownerReferences.every(({ kind, controller }) => !controller || kind === ownerKind);
}

/** An operand may wait for other pods with claims, and so is never taken for a daemon. */
function domainServedBy(pod: DriverPod): string | undefined {
  return mayBelongTo("DaemonSet", pod) && !roleOfPod(pod) ? pod.metadata.labels[domainLabel] : undefined;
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

/** The pods of the driver's controller, if none of them is up. */
export function controllerDown(view: ReadinessView): Verdict[] {
  const pods = ifVisible(() => podsOf(view, controllers));
  return !pods || pods.count("serving") > 0 ? [] : podsInTheWay(pods, true);
}
