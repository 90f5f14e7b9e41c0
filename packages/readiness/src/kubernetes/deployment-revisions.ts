import { rule } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import { commonFields, controllerOf } from "../core/judge.js";
import type { Common } from "../core/judge.js";
import { Deployment, ReplicaSet } from "./kinds.js";

export const revisionKey = "deployment.kubernetes.io/revision";
const annotations = { [revisionKey]: String } as const;

const setFields = ReplicaSet.select({
  metadata: { annotations, ownerReferences: commonFields.metadata.ownerReferences },
});
const deploymentFields = Deployment.select({ metadata: { annotations }, spec: { paused: Boolean } });

/** NaN if the ReplicaSet has none. */
export function revisionOfSet(name: string, view: View): number {
  return Number(view.get(setFields, name)?.metadata.annotations[revisionKey]);
}

const isSuperseded = rule(setFields, ({ metadata }, view) => {
  const owner = metadata.ownerReferences.find(({ controller }) => controller);
  const deployment = owner?.kind === Deployment.kind ? view.get(deploymentFields, owner.name) : undefined;
  if (!deployment || deployment.metadata.uid !== owner?.uid || deployment.spec.paused) return false;
  return Number(metadata.annotations[revisionKey]) < Number(deployment.metadata.annotations[revisionKey]);
});

/** Whether the ReplicaSet is an earlier revision of a Deployment that is rolling out. */
export function isEarlierRevision(name: string | undefined, view: View): boolean {
  return ifVisible(() => view.result(isSuperseded, name)) === true;
}

/** The same for a pod. */
export function isBeingReplaced(pod: Common, view: View): boolean {
  const owner = controllerOf(pod);
  return owner?.kind === ReplicaSet.kind && isEarlierRevision(owner.name, view);
}

export const deploymentRevisionsReads = [deploymentFields, isSuperseded];
