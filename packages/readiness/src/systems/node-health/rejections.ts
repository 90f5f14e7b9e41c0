// A kubelet that cannot hand out a device fails the pod before it starts. The owner then makes another, and so on.
import { byType, defineIndex } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import {
  compareTimes,
  errorGist,
  explainedBy,
  failing,
  ifVisible,
  joined,
  latestTime,
  latestWarningsByUid,
  quoted,
  refTo,
  verdictOn,
} from "../../authoring.js";
import type { FailedPodLink, PodLink, ReadinessView, Verdict } from "../../authoring.js";
import { Node, Pod } from "../../kubernetes/kinds.js";
import { logOfAgent } from "./plugin-pods.js";

const podFields = Pod.select({
  metadata: { creationTimestamp: String, ownerReferences: [{ uid: String, controller: Boolean }] },
  spec: { nodeName: String },
  status: {
    phase: String,
    reason: String,
    message: String,
    conditions: byType({ Ready: { lastTransitionTime: String } }),
    initContainerStatuses: [{ name: String }],
    containerStatuses: [{ name: String, state: { terminated: { finishedAt: String } } }],
  },
});
type Sibling = InputOf<typeof podFields>;

const rejectedReason = "UnexpectedAdmissionError";

function isRejected({ status }: Sibling): boolean {
  return status.phase === "Failed" && status.reason === rejectedReason;
}

/** The kubelet reports on a pod's containers once it has accepted the pod, long before their images are pulled. */
function isAdmitted(pod: Sibling): boolean {
  return !isRejected(pod) && pod.status.containerStatuses.length + pod.status.initContainerStatuses.length > 0;
}

function ownerOf({ metadata }: Sibling): string | undefined {
  return metadata.ownerReferences.find(({ controller }) => controller)?.uid;
}

const rejectedUnder = defineIndex(podFields, (pod) => (isRejected(pod) ? [ownerOf(pod)] : []));
const admittedUnder = defineIndex(podFields, (pod) => (isAdmitted(pod) ? [ownerOf(pod)] : []));

/** A new pod is rejected at once; one that ran before a reboot, when the kubelet is back. */
function rejectedAt({ metadata, status }: Sibling): string | undefined {
  return latestTime(
    metadata.creationTimestamp,
    status.conditions.Ready?.lastTransitionTime,
    ...status.containerStatuses.map(({ state }) => state.terminated.finishedAt),
  );
}

interface Rejection {
  readonly node: string | undefined;
  readonly message: string | undefined;
  readonly at: string | undefined;
}

function rejectionOf(pod: Sibling): Rejection {
  return { node: pod.spec.nodeName, message: pod.status.message, at: rejectedAt(pod) };
}

/** Rejected pods are left behind for days. One tells how its node is doing for this long. */
const freshMs = 600_000;

/** For a pod that replaces a rejected one and has not been admitted itself. */
export const behindRejections: PodLink = ({ metadata, stage, finding }, view) => {
  if (stage !== "unplaced" && stage !== "unschedulable" && stage !== "preparing") return undefined;
  const pod = view.get(podFields, metadata.name);
  const owner = pod && !isAdmitted(pod) ? ownerOf(pod) : undefined;
  if (!pod || owner === undefined) return undefined;
  const newest = newestRejection(pod, owner, view);
  if (!newest || compareTimes(pod.metadata.creationTimestamp, newest.at) > freshMs) return undefined;
  // Once the scheduler keeps pods away, what the node offers now says more than an old rejection.
  if (stage === "unschedulable" && view.passed(newest.at, freshMs)) return undefined;
  const admitted = view.list(podFields, admittedUnder(owner));
  if (admitted.some((sibling) => compareTimes(sibling.metadata.creationTimestamp, newest.at) > 0)) return undefined;
  const node = rejectingNode(newest, view);
  const message = `${finding.message}; the pod before it was rejected`;
  return node && explainedBy({ ...finding, message, waitsForCapacity: false }, [node]);
};

function newestRejection(pod: Sibling, owner: string, view: View): Rejection | undefined {
  // A StatefulSet deletes its failed pod and uses the name again, so only the Events are left.
  const ofNamesakes = [...latestWarningsByUid(view, pod, [rejectedReason])].flatMap(([uid, { host, message, at }]) =>
    uid === pod.metadata.uid ? [] : [{ node: host, message, at }],
  );
  return [...view.list(podFields, rejectedUnder(owner)).map(rejectionOf), ...ofNamesakes].reduce<Rejection | undefined>(
    (newest, one) => (!newest || compareTimes(one.at, newest.at) > 0 ? one : newest),
    undefined,
  );
}

/** For the rejected pod itself, which is blamed when its owner has no other. */
export const rejectedByNode: FailedPodLink = ({ metadata }, finding, view) => {
  const pod = view.get(podFields, metadata.name);
  if (!pod || !isRejected(pod)) return undefined;
  const rejection = rejectionOf(pod);
  const isHistory = faultOf(rejection.node, view) === undefined && view.passed(rejection.at, freshMs);
  const node = isHistory ? undefined : rejectingNode(rejection, view);
  return node && explainedBy(finding, [node]);
};

function rejectingNode({ node, message }: Rejection, view: ReadinessView): Verdict | undefined {
  if (node === undefined) return undefined;
  const said = quoted(message?.replace(/^Pod (?:was rejected: )?/, ""));
  const finding = failing("AdmissionRejected", joined("; ", joined(": ", "rejects pods", said), faultOf(node, view)), {
    logOf: logOfAgent(node, "devicePlugin", view),
    fault: joined(": ", "rejects pods", errorGist(said)),
  });
  return verdictOn(refTo(Node, node, ""), finding);
}

function faultOf(node: string | undefined, view: ReadinessView): string | undefined {
  const verdict = ifVisible(() => view.verdict(Node, node));
  return verdict?.state === "failing" ? verdict.message : undefined;
}

export const rejectionsReads = [rejectedUnder, admittedUnder];
