import { defineIndex, keyOf, UnseenError } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { LeaderWorkerSet, nameLabel, Pod, Workload } from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import { mostGroups } from "@muster/rendering";
import { defineController, planner } from "../controller.js";
import type { ControllerDefinition } from "../controller.js";
import { toMaintain, toPatch } from "../permission.js";
import { nothingToDo } from "../plan.js";
import type { Plan } from "../plan.js";
import { nameLabelIndex, podFields, setFields, workloadFields } from "./fields.js";
import type { GroupPod, GroupSet } from "./fields.js";
import { groupsOf } from "./groups.js";
import { framework, parentAnnotation } from "./keys.js";
import { followKueue } from "./kueue.js";
import type { Kueue, LwsSettings } from "./kueue.js";
import { creations, deletions, lifecycleReads } from "./lifecycle.js";
import { AppWrapper, isManaged, managedReads } from "./managed.js";
import { leftBehind, mismatches } from "./mismatch.js";
import { isHeldByKueue, planPod, release } from "./pods.js";
import { withPriorityUpdates } from "./priority-updates.js";
import { priorityReads } from "./priority.js";
import { missingStamps, namingConflicts, unlessRefused } from "./safety.js";
import { followRollouts, statefulSetsReads } from "./stateful-sets.js";
import { updates } from "./updates.js";

/** Kueue's batch period. */
const batchMs = 1000;

const byNameLabel = nameLabelIndex(Pod);
const anySet = LeaderWorkerSet.select({});

const heldPods = defineIndex(podFields, (pod) => {
  const { labels, annotations } = pod.metadata;
  return labels[nameLabel] && annotations[parentAnnotation] === framework && isHeldByKueue(pod) ? [""] : [];
})("");

/** Keeps one Workload for each group of a LeaderWorkerSet, and ties the group's pods to it. Kueue admits them. */
export const lwsWorkloads: ControllerDefinition = defineController({
  name: "lws-workloads",
  create({ settings: { lwsWorkloads: settings }, catalog }) {
    const { kueueReads, kueueIn } = followKueue(settings);
    return {
      planners: [
        planner(setFields, (set, view) => planSet(set, kueueIn(view), settings, catalog, view), { batchMs }),
        planner(podFields, (pod, view) => planAbandoned(pod, kueueIn, view), { batchMs, subjects: heldPods }),
      ],
      reads: [
        [anySet, workloadFields, byNameLabel],
        [kueueReads, lifecycleReads, managedReads, priorityReads, statefulSetsReads],
      ],
      fetches: [AppWrapper],
      writes: [toMaintain(Workload), toPatch(Pod)],
    };
  },
});

function planSet(set: GroupSet, kueue: Kueue, settings: LwsSettings, catalog: Catalog, view: View): Plan {
  const managed = isManaged(set, kueue.config, settings.kueueNamespace, catalog, view);
  if (managed !== true) return { changes: [], notes: managed === false ? leftBehind(set, view) : [managed] };
  if ((set.spec.replicas ?? 1) > mostGroups) {
    return unlessRefused([{ reason: "TooManyGroups", message: `spec.replicas is over ${mostGroups}` }], nothingToDo);
  }

  followRollouts(set, view);
  const setGroups = groupsOf(set, settings, view);
  const pods = view.list(podFields, byNameLabel(keyOf(set.metadata)));
  const parts = [
    onItsOwn(() => withPriorityUpdates(creations(setGroups, kueue.config, view), setGroups, view)),
    updates(setGroups),
    deletions(setGroups, view),
    ...pods.map((pod) => planPod(pod, setGroups, settings, view)),
  ];
  const notes = [...parts.flatMap((part) => part.notes), ...mismatches(setGroups)];
  return unlessRefused(
    [...kueue.refusals, ...missingStamps(set), ...namingConflicts(setGroups, pods, settings, kueue.config)],
    {
      changes: parts.flatMap((part) => part.changes),
      notes: [...new Map(notes.map((note) => [note.message, note])).values()],
    },
  );
}

/** Priority classes that are unreadable must not keep the pods waiting. */
function onItsOwn(plan: () => Plan): Plan {
  try {
    return plan();
  } catch (error) {
    if (!(error instanceof UnseenError)) throw error;
    return { changes: [], notes: [{ reason: "CannotSee", message: error.message }] };
  }
}

/** A set that is gone is no subject, so the pods that it leaves behind their gates are subjects themselves. */
function planAbandoned(pod: GroupPod, kueueIn: (view: View) => Kueue, view: View): Plan {
  const { namespace, uid, labels } = pod.metadata;
  const name = labels[nameLabel];
  if (name === undefined || view.get(anySet, name)) return nothingToDo;
  const read = view.live(LeaderWorkerSet, { namespace, name }, uid);
  if (read.state === "absent") return unlessRefused(kueueIn(view).refusals, release(pod, "its set is gone"));
  if (read.state !== "failed") return nothingToDo;
  const message = `cannot tell whether LeaderWorkerSet/${name} is gone: ${read.message}`;
  return { changes: [], notes: [{ reason: "CannotSee", message }] };
}
