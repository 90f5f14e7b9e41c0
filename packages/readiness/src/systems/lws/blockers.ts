import {
  basicsOf,
  failing,
  failingIfStuck,
  ifVisible,
  isReady,
  isRootCause,
  latestWarning,
  missing,
  notInDump,
  plural,
  podsRefused,
  progressing,
  refOf,
  refTo,
  restate,
  terminating,
  verdictOn,
} from "../../authoring.js";
import type { Common, Finding, ReadinessView, Verdict } from "../../authoring.js";
import { Pod, StatefulSet } from "../../kubernetes/kinds.js";
import { groupRule, statefulSetFields, statefulSetOf } from "./groups.js";
import type { Group } from "./groups.js";
import { loopsRule } from "./recreation-loops.js";
import type { Loop } from "./recreation-loops.js";
import { inALoop, recreationRule } from "./recreation.js";

const podBasics = basicsOf(Pod).common;

/** Why a group is not ready. */
export function groupBlockers(set: Common, group: Group, view: ReadinessView): Verdict[] {
  const down = withoutWaitingLeader(
    group,
    group.down.flatMap((name) => downPod(name, view) ?? []),
    view,
  );
  const loop = loopsOf(set, view).find(({ leader }) => leader === group.leader);
  // A pod that fails or waits for something in its own right says more than the Events do.
  const pods = loop && down.every(looksHarmless) ? [loopingPod(set, loop)] : down;
  // When one pod brings its group down, the others are deleted through no fault of theirs.
  if (pods.some(({ reason }) => reason === "GroupRecreated"))
    return pods.filter((pod) => pod.state !== "terminating" || !isRootCause(pod));

  const leader = group.absentWorkers > 0 && view.get(podBasics, group.leader);
  if (!leader) return pods;
  const workerSet = statefulSetOf(leader, view);
  const lacking = `lacks ${group.absentWorkers} of ${plural(group.workers, "worker pod")}`;
  return [...pods, workerSet ? withoutPods(workerSet, lacking, view) : noStatefulSet(set, group.leader, view)];
}

/** The controller deletes a leader in the foreground, so that it stays for as long as any of its workers. */
function withoutWaitingLeader({ leader }: Group, down: Verdict[], view: ReadinessView): Verdict[] {
  if (down.length < 2 || !view.get(podBasics, leader)?.metadata.finalizers.includes("foregroundDeletion")) return down;
  const onlyWaits = (pod: Verdict): boolean =>
    pod.ref.name === leader && isRootCause(pod) && ["Terminating", "StuckTerminating"].includes(pod.reason);
  return down.filter((pod) => !onlyWaits(pod));
}

/** The loops of groups that are between one leader pod and the next. */
export function loopsWithoutLeader(set: Common, view: ReadinessView): Verdict[] {
  return loopsOf(set, view)
    .filter(({ leader }) => !view.get(podBasics, leader))
    .map((loop) => loopingPod(set, loop));
}

/** The loops of groups that are ready only because their next crash has yet to come. */
export function loopsOfReadyGroups(set: Common, view: ReadinessView): Verdict[] {
  return loopsOf(set, view).flatMap((loop) => {
    const group = loop.outranksReady ? view.result(groupRule, loop.leader) : undefined;
    return group?.standing === "ready" ? [loopingPod(set, loop)] : [];
  });
}

function loopsOf(set: Common, view: ReadinessView): readonly Loop[] {
  return view.result(loopsRule, set.metadata.name) ?? [];
}

/** At any one moment the pod may be starting, ready or gone. */
function loopingPod(set: Common, { pod, since }: Loop): Verdict {
  const ref = refTo(Pod, pod, set.metadata.namespace);
  return verdictOn(ref, { ...inALoop(ref, since, "the controller says that this pod failed"), phase: "starting" });
}

function looksHarmless(pod: Verdict): boolean {
  return isRootCause(pod) && (pod.state === "progressing" || pod.state === "terminating");
}

function downPod(name: string, view: ReadinessView): Verdict | undefined {
  const own = view.verdict(Pod, name);
  if (!own) return undefined;
  if (isReady(own)) {
    const finding =
      own.reason === "Succeeded"
        ? failing("PodFinished", "has finished, but a group needs all its pods running")
        : progressing("NotRunning", "its phase is not Running");
    return restate(own, finding);
  }
  const recreation = looksHarmless(own) && ifVisible(() => view.result(recreationRule, name));
  return recreation ? restate(own, recreation) : failingIfStuck(own, view);
}

/** One verdict for all of a StatefulSet's absent pods, however many they are. */
export function withoutPods(statefulSet: Common, summary: string, view: ReadinessView): Verdict {
  return verdictOn(refOf(statefulSet), whyNoPods(statefulSet, summary, view), statefulSet.metadata.generation);
}

function whyNoPods(statefulSet: Common, summary: string, view: ReadinessView): Finding {
  if (statefulSet.metadata.deletionTimestamp !== undefined) return terminating(statefulSet.metadata);
  const refusal = latestWarning(view, statefulSet, ["FailedCreate"]);
  if (refusal) return podsRefused(summary, refusal.message, []);
  return view.coverage(Pod).state === "omitted" ? notInDump(Pod) : progressing("PodsMissing", summary);
}

/** For the StatefulSet of the leaders, or of one group's workers, when its owner has none. */
export function noStatefulSet(set: Common, name: string, view: ReadinessView): Verdict {
  const other = view.get(statefulSetFields, name);
  if (other) {
    const finding =
      other.metadata.deletionTimestamp === undefined
        ? progressing("NameTaken", "belongs to an earlier or another owner, and must go before a new one can be made")
        : terminating(other.metadata);
    return verdictOn(refOf(other), finding, other.metadata.generation);
  }
  const refusal = latestWarning(view, set, ["FailedCreate"]);
  const hint = { advice: "Check that the LeaderWorkerSet controller runs, and read its log" };
  const finding = refusal && failing("FailedCreate", `does not exist: ${refusal.message}`);
  return missing(view, StatefulSet, name, set.metadata.namespace, { ...finding, hint, fault: set.metadata.name });
}
