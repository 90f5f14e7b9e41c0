import { byType, defineIndex } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import { explainedBy, failing } from "../core/findings.js";
import { controllerOf } from "../core/judge.js";
import type { ReadinessView } from "../core/judge.js";
import { compareTimes, latestTime } from "../core/text.js";
import { notReady } from "../core/verdict.js";
import type { Finding } from "../core/verdict.js";
import { latestWarningsByUid } from "./events.js";
import { Pod } from "./kinds.js";
import { errorGist } from "./pod-fault.js";
import type { PodInput } from "./pod-fields.js";
import { failuresInARow } from "./repeats.js";

const failedUnder = defineIndex(
  Pod.select({ metadata: { ownerReferences: [{ uid: String, controller: Boolean }] }, status: { phase: String } }),
  ({ metadata, status }) =>
    status.phase === "Failed" ? [metadata.ownerReferences.find(({ controller }) => controller)?.uid] : [],
);

const siblingFields = Pod.select({
  metadata: { creationTimestamp: String, deletionTimestamp: String },
  status: {
    message: String,
    conditions: byType({ Ready: { lastTransitionTime: String }, DisruptionTarget: { lastTransitionTime: String } }),
    containerStatuses: [{ state: { terminated: { finishedAt: String } } }],
  },
});
type Sibling = InputOf<typeof siblingFields>;

/** A pod that is evicted again and again is replaced each time, so that it always seems to be starting. */
export function afterFailedPods(pod: PodInput, finding: Finding, view: ReadinessView): Finding | undefined {
  // A Job is expected to try again, and has a limit of its own.
  if ((pod.spec.restartPolicy ?? "Always") !== "Always") return undefined;
  return bySiblings(pod, finding, view) ?? byEvents(pod, finding, view);
}

const mostBlamed = 10;

/** A ReplicaSet leaves its failed pods behind. */
function bySiblings(pod: PodInput, finding: Finding, view: ReadinessView): Finding | undefined {
  const earlier = predecessorsOf(pod, view);
  const count = failuresInARow(earlier.map(endOf), view);
  if (count === 0) return undefined;
  const blamed = earlier.slice(0, Math.min(count, mostBlamed));
  const message = `${finding.message}; the ${count} pods before it failed, one after another`;
  return explainedBy(
    { ...finding, reason: "PodsKeepFailing", message },
    notReady(blamed.map(({ metadata }) => view.verdict(Pod, metadata.name))),
  );
}

/** A node's clock and the API server's differ a little. */
const skewMs = 10_000;
const longestReplacementMs = 600_000;

/** Newest first. Pods that fail together, as in one spell of disk pressure, count once: each has replaced the next. */
function predecessorsOf(pod: PodInput, view: View): Sibling[] {
  const owner = controllerOf(pod)?.uid;
  // After a reboot the kubelet rejects pods until the device plugin is back. One that it has admitted is past that.
  const admitted = pod.status.containerStatuses.length > 0;
  const failed = (owner === undefined ? [] : view.list(siblingFields, failedUnder(owner)))
    .filter(({ metadata }) => metadata.deletionTimestamp === undefined)
    .filter(({ status }) => !admitted || !/^Pod (was rejected|Allocate failed)/.test(status.message ?? ""))
    .sort((a, b) => compareTimes(b.metadata.creationTimestamp, a.metadata.creationTimestamp));

  const line: Sibling[] = [];
  for (const sibling of failed) {
    const replacedAt = (line.at(-1) ?? pod).metadata.creationTimestamp;
    const gapMs = compareTimes(replacedAt, endOf(sibling));
    const isOlder = compareTimes(replacedAt, sibling.metadata.creationTimestamp) > 0;
    if (isOlder && gapMs >= -skewMs && gapMs <= longestReplacementMs) line.push(sibling);
  }
  return line;
}

function endOf({ metadata, status: { conditions, containerStatuses } }: Sibling): string | undefined {
  return latestTime(
    metadata.creationTimestamp,
    conditions.Ready?.lastTransitionTime,
    conditions.DisruptionTarget?.lastTransitionTime,
    ...containerStatuses.map(({ state }) => state.terminated.finishedAt),
  );
}

/** A StatefulSet deletes its failed pod and uses the name again, so only the Events are left. */
function byEvents(pod: PodInput, finding: Finding, view: View): Finding | undefined {
  const evictions = [...latestWarningsByUid(view, pod, ["Evicted"])]
    .flatMap(([uid, eviction]) => (uid === pod.metadata.uid ? [] : [eviction]))
    .sort((a, b) => compareTimes(b.at, a.at));
  const count = failuresInARow(
    evictions.map(({ at }) => at),
    view,
  );
  const [last] = evictions;
  if (count === 0 || !last) return undefined;
  const message = `${finding.message}; the ${count} pods before it were evicted, one after another: ${last.message}`;
  return failing("PodsKeepFailing", message, { fault: errorGist(last.message), genericFault: true });
}

export const failedSiblingsReads = [failedUnder, siblingFields];
