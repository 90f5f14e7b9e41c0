import {
  blockedBy,
  compareTimes,
  ifVisible,
  isReady,
  joined,
  latestWarning,
  missing,
  overdue,
  restate,
} from "../../authoring.js";
import type { Finding, PodLink, ReadinessView, StuckPod, Verdict } from "../../authoring.js";
import { queueMismatch } from "./held-quota.js";
import {
  admissionGate,
  groupNameKey,
  managedLabel,
  PriorityClass,
  priorityClassLabel,
  queueLabel,
  topologyGate,
  Workload,
  WorkloadPriorityClass,
} from "./kinds.js";
import { adopted, groupOfSet, queuedPodFields, workloadOf } from "./membership.js";
import type { GroupOfSet, QueuedPod } from "./membership.js";
import { absentReference, checkKueue } from "./queues.js";
import { mustBeDeleted } from "./workload.js";

/** Leads from a pod behind one of Kueue's gates to its Workload. */
export const gateLink: PodLink = (stuck, view) => {
  const { gates, metadata, finding } = stuck;
  if (!gates.includes(admissionGate) && !gates.includes(topologyGate)) return undefined;
  if (gates.some((gate) => gate.startsWith("grove.io/"))) return undefined;
  const pod = view.get(queuedPodFields, metadata.name);
  const group = pod && groupOfSet(pod, view);
  const name = pod && workloadOf(pod, group, view);
  if (!pod || name === undefined) return undefined;

  const waitFor = (...blockers: Verdict[]): Finding =>
    blockedBy(blockers, finding.reason, `waits for Workload ${name} to be admitted; ${finding.message}`);
  const workload = view.verdict(Workload, name);
  if (!workload) return waitFor(...whyNoWorkload(name, pod, group, view));
  if (workload.reason === "Succeeded") return waitFor(restate(workload, mustBeDeleted(workload.ref, workload.message)));
  const mismatch = group && adopted(pod, groupNameKey) === undefined && queueMismatch(name, group, view);
  if (mismatch) {
    const advice = `Set the label ${queueLabel} back, or delete this Workload so that it is made anew in the other queue`;
    const held = overdue(view, pod.metadata.creationTimestamp)("QueueChanged", mismatch, { hint: { advice } });
    const message = `Kueue cannot adopt it into Workload ${name}; ${finding.message}`;
    return blockedBy([restate(workload, held)], finding.reason, message);
  }
  return isReady(workload) ? notReleased(stuck, pod, group, workload, view) : waitFor(workload);
};

function whyNoWorkload(
  name: string,
  { metadata }: QueuedPod,
  group: GroupOfSet | undefined,
  view: ReadinessView,
): Verdict[] {
  const priorityClass = group && ifVisible(() => absentPriorityClass(group, view));
  if (priorityClass && priorityClass.state !== "unknown") return [priorityClass];
  const isSurge = group !== undefined && group.index >= (group.set.spec.replicas ?? 1);
  const surgeAdvice =
    "Kueue can leave surge groups without a Workload; roll out with maxSurge 0 and maxUnavailable above 0";
  const workload = missing(view, Workload, name, metadata.namespace, {
    ...overdue(view, metadata.creationTimestamp)(
      "NotFound",
      joined("; ", "does not exist", isSurge && "its group is a surge group"),
    ),
    hint: isSurge ? { advice: surgeAdvice } : checkKueue,
    fault: group ? `${group.set.metadata.name} ${String(isSurge)}` : name,
  });
  return priorityClass ? [priorityClass, workload] : [workload];
}

/** Kueue creates no Workload for a set whose priority class does not exist. */
function absentPriorityClass({ set }: GroupOfSet, view: ReadinessView): Verdict | undefined {
  const { leaderTemplate, workerTemplate } = set.spec.leaderWorkerTemplate;
  const label = set.metadata.labels[priorityClassLabel];
  const kind = label ? WorkloadPriorityClass : PriorityClass;
  const name = [label, leaderTemplate.spec.priorityClassName, workerTemplate.spec.priorityClassName].find(Boolean);
  if (!name || view.verdict(kind, name)) return undefined;

  const absent = absentReference(view, kind, name, "", `LeaderWorkerSet ${set.metadata.name}`);
  // The pod could not have been created without its own class, so it takes more than a dump's silence to doubt that.
  if (absent.state === "unknown" && !label) return undefined;
  const complaint = latestWarning(view, set, ["WorkloadPriorityClassNotFound"]);
  if (!complaint?.message.includes(`"${name}"`)) return absent;
  return restate(absent, { ...absent, message: `${absent.message}; Kueue reports: ${complaint.message}` });
}

function notReleased(
  { gates, finding }: StuckPod,
  pod: QueuedPod,
  group: GroupOfSet | undefined,
  workload: Verdict,
  view: ReadinessView,
): Finding {
  const { labels, creationTimestamp } = pod.metadata;
  const lacking = joined(
    ", ",
    labels[managedLabel] !== "true" && managedLabel,
    !labels[queueLabel] && queueLabel,
    group !== undefined && !adopted(pod, groupNameKey) && groupNameKey,
  );
  const onlyTopology = !gates.includes(admissionGate);
  const why = joined(
    "; ",
    onlyTopology && `of Kueue's gates only ${topologyGate} remains`,
    lacking && `it lacks ${lacking}`,
  );
  const since = compareTimes(workload.since, creationTimestamp) > 0 ? workload.since : creationTimestamp;
  const message = joined("; ", `${finding.message} although Workload ${workload.ref.name} is admitted`, why);
  const advice = `Kueue releases only pods that have ${lacking}: check the pod template, and Kueue's log`;
  return overdue(view, since)("GateNotLifted", message, {
    since,
    hint: lacking ? { advice } : checkKueue,
    fault: `${group?.set.metadata.name ?? workload.ref.name} ${why}`,
  });
}
