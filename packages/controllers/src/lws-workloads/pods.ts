import type { View } from "@muster/predicates";
import {
  admissionGate,
  groupIndexLabel,
  groupNameKey,
  managedLabel,
  Pod,
  prebuiltNameKey,
  queueLabel,
  StatefulSet,
  topologyGate,
  wholeNumber,
} from "@muster/readiness/rules";
import { nothingToDo, targetOf } from "../plan.js";
import type { ObjectChange, Plan } from "../plan.js";
import type { GroupPod } from "./fields.js";
import type { SetGroups } from "./groups.js";
import { leaderNameAnnotation, podFinalizer, revisionHashLabel, roleAnnotation, totalCountAnnotation } from "./keys.js";
import type { LwsSettings } from "./kueue.js";
import { ledByNamesake, rolloutOf } from "./stateful-sets.js";

/** Either hands the pod to Kueue or lets it go without. */
export function planPod(pod: GroupPod, setGroups: SetGroups, settings: LwsSettings, view: View): Plan {
  const handOver = hasEnded(pod) ? finalization(pod) : adoption(pod, setGroups, settings, view);
  if (!handOver && !isHeldByKueue(pod)) return nothingToDo;
  const usual = { changes: handOver ? [handOver] : [], notes: [] };

  const controller = pod.metadata.ownerReferences.find((owner) => owner.controller);
  // An orphan is about to be adopted by the StatefulSet that it is named after, if there is one.
  const name = controller?.name ?? pod.metadata.name.replace(/-\d+$/, "");
  const rollout = rolloutOf(name, view);
  if (rollout) {
    const isOutgoing = rollout.outgoing !== undefined && pod.metadata.labels[revisionHashLabel] === rollout.outgoing;
    return isOutgoing ? release(pod, "it is of the revision that a rollout is replacing") : usual;
  }

  // A pod can be seen before its StatefulSet is, and must not skip admission for that.
  const read = view.live(StatefulSet, { namespace: pod.metadata.namespace, name }, controller?.uid ?? "");
  if (read.state === "absent") return release(pod, "its StatefulSet is gone");
  if (read.state !== "failed") return nothingToDo;
  const message = `cannot tell whether StatefulSet/${name} is gone: ${read.message}`;
  return { changes: [], notes: [{ reason: "CannotSee", message }] };
}

export function isHeldByKueue({ metadata, spec }: GroupPod): boolean {
  return spec.schedulingGates.some(isKueueGate) || metadata.finalizers.includes(podFinalizer);
}

export function hasEnded({ metadata, status: { phase } }: GroupPod): boolean {
  return metadata.deletionTimestamp !== undefined || phase === "Succeeded" || phase === "Failed";
}

export function release(pod: GroupPod, why: string): Plan {
  if (!isHeldByKueue(pod)) return nothingToDo;
  const gates = pod.spec.schedulingGates;
  const others = gates.filter((gate) => !isKueueGate(gate));
  const patch = {
    ...withoutFinalizer(pod),
    ...(others.length < gates.length && { spec: { schedulingGates: others.length > 0 ? others : null } }),
  };
  return { changes: [patchOf(pod, patch, `released: ${why}`)], notes: [] };
}

function adoption(
  pod: GroupPod,
  { set, nameOf }: SetGroups,
  { identifiers }: LwsSettings,
  view: View,
): ObjectChange | undefined {
  const { labels, annotations } = pod.metadata;
  const queue = set.metadata.labels[queueLabel];
  // Kueue's webhook lets the queue change only behind the gate.
  const isGated = pod.spec.schedulingGates.some(({ name }) => name === admissionGate);
  const requeued = queue && isGated && queue !== labels[queueLabel] ? { [queueLabel]: queue } : undefined;
  if (labels[managedLabel] !== undefined) {
    return requeued && patchOf(pod, { metadata: { labels: requeued } }, `the set's queue is now "${String(queue)}"`);
  }

  const group = wholeNumber(labels[groupIndexLabel]);
  if (group === undefined) return undefined;
  const names = { [groupNameKey]: nameOf(group), [prebuiltNameKey]: nameOf(group) };
  const { size = 1, leaderTemplate } = set.spec.leaderWorkerTemplate;
  const role = !leaderTemplate ? "main" : annotations[leaderNameAnnotation] === undefined ? "leader" : "worker";
  const metadata = {
    labels: { [managedLabel]: "true", ...requeued, ...(identifiers === "labels" && names) },
    annotations: {
      [totalCountAnnotation]: String(size),
      [roleAnnotation]: role,
      ...(identifiers === "annotations" && names),
    },
  };
  // The name depends on the set's uid, and can never be corrected.
  const held = ledByNamesake(set, view) ? "its StatefulSet belongs to another set of this name" : undefined;
  return { ...patchOf(pod, { metadata }, `joins the Workload of group ${group}`), held };
}

function finalization(pod: GroupPod): ObjectChange | undefined {
  const patch = withoutFinalizer(pod);
  return patch && patchOf(pod, patch, "it has ended, and still has Kueue's finalizer");
}

function withoutFinalizer({ metadata: { finalizers } }: GroupPod): object | undefined {
  if (!finalizers.includes(podFinalizer)) return undefined;
  return { metadata: { finalizers: finalizers.filter((name) => name !== podFinalizer) } };
}

function isKueueGate({ name }: { readonly name: string | undefined }): boolean {
  return name === admissionGate || name === topologyGate;
}

function patchOf(pod: GroupPod, patch: object, summary: string): ObjectChange {
  return { target: targetOf(Pod, pod), write: { type: "patch", uid: pod.metadata.uid, patch }, summary };
}
