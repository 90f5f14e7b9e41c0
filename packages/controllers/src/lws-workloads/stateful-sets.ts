// Everything that the controller reads of StatefulSets, and so every way in which one can wake it.
import {
  allOf,
  anyOf,
  controlledBy,
  created,
  deleted,
  keyOf,
  narrow,
  revisionChanged,
  updated,
  where,
} from "@muster/predicates";
import type { ChangePredicate, InputOf, Selection, View } from "@muster/predicates";
import { StatefulSet } from "@muster/readiness/rules";
import { nameLabelIndex, ownerReferences } from "./fields.js";
import type { GroupSet } from "./fields.js";
import { framework, parentAnnotation } from "./keys.js";

const revisionFields = StatefulSet.select({ status: { currentRevision: String, updateRevision: String } });
const parentFields = StatefulSet.select({
  spec: { template: { metadata: { annotations: { [parentAnnotation]: String } } } },
});

const inRollout = where(revisionFields, ({ status }) => revisionChanged(status));
const wasInRollout: ChangePredicate = (before) => inRollout(undefined, before);

/** Kueue's guards, but for the last, the name label, which is the index's job. They look at the new object alone. */
const rolloutEvent = allOf(
  updated,
  inRollout,
  where(parentFields, ({ spec }) => spec.template.metadata.annotations[parentAnnotation] === framework),
);

/** Every update counts, so it selects the version. Not made with `narrow`, which would drop a repeat of the same object. */
const rollouts: Selection<unknown> = {
  ...StatefulSet.select({ metadata: { resourceVersion: String } }),
  changed: rolloutEvent,
  changedField: (before, after) =>
    rolloutEvent(before, after) ? (revisionFields.changedField(before, after) ?? "status") : undefined,
};

const byNameLabel = nameLabelIndex(StatefulSet);

/** Every update of one of the set's StatefulSets during a rollout wakes it. A settled one's do not. */
export function followRollouts(set: GroupSet, view: View): void {
  view.list(rollouts, byNameLabel(keyOf(set.metadata)));
}

const fateFields = narrow(revisionFields, anyOf(created, deleted, inRollout, wasInRollout));

/**
 * The revision that a rollout is replacing, if any; undefined if the cache has no such StatefulSet. Ask only for a pod
 * that waits for the answer, since this adds the wake-ups that the guards drop: a rollout's end, a creation, a deletion.
 */
export function rolloutOf(name: string, view: View): { readonly outgoing: string | undefined } | undefined {
  const status = view.get(fateFields, name)?.status;
  return status && { outgoing: revisionChanged(status) ? status.currentRevision : undefined };
}

const ownerFields = StatefulSet.select({ metadata: { ownerReferences } });

/** The leaders belong to another set of this name: the cache has yet to hear of that one, or of their deletion. */
export function ledByNamesake({ kind, metadata: { name, uid } }: GroupSet, view: View): boolean {
  const owner = view.get(ownerFields, name)?.metadata.ownerReferences.find(({ controller }) => controller);
  return owner?.kind === kind && owner.uid !== uid;
}

export const leaderFields = StatefulSet.select({ metadata: { generation: Number }, spec: { replicas: Number } });

/**
 * The StatefulSet of the leader pods, whose size includes the surge. It shrinks as a rollout ends, which the guards drop.
 * The pods that go with it tell of that too, but their watch may be ahead.
 */
export function leadersOf(set: GroupSet, view: View): InputOf<typeof leaderFields> | undefined {
  return view.list(leaderFields, controlledBy(set)).find(({ metadata }) => metadata.name === set.metadata.name);
}

export const statefulSetsReads = [revisionFields, parentFields, rollouts, byNameLabel, ownerFields, leaderFields];
