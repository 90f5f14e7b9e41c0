import { byType } from "@muster/predicates";
import {
  blockedBy,
  explainedBy,
  failing,
  ifVisible,
  joined,
  judge,
  kubectl,
  progressing,
  quoted,
  ready,
  refOf,
  refTo,
  suspended,
  verdictOn,
} from "../../authoring.js";
import type { Finding, Judged, ObjectRef, ReadinessView } from "../../authoring.js";
import { quotaHolders } from "./holders.js";
import { AdmissionCheck, ClusterQueue, gatedByAnnotation, LocalQueue, queueLabel, Workload } from "./kinds.js";
import { withPodsTrouble } from "./pods-ready.js";
import { headInTheWay, wrongNamespace } from "./queue-order.js";
import { checkKueue, closedQueue } from "./queues.js";
import { misfit, shortageOf } from "./quota.js";

const condition = { status: String, reason: String, message: String, lastTransitionTime: String } as const;

const workloadFields = Workload.select({
  metadata: { annotations: { [gatedByAnnotation]: String } },
  spec: { active: Boolean, queueName: String },
  status: {
    conditions: byType({ QuotaReserved: condition, Admitted: condition, Evicted: condition, Finished: condition }),
    admissionChecks: [{ name: String, state: String, message: String, lastTransitionTime: String }],
  },
});
type WorkloadInput = Judged<typeof workloadFields>;

const queueTarget = LocalQueue.select({ spec: { clusterQueue: String } });

/** A Workload is ready when it is admitted. It never asks about its pods, since they ask about it. */
export const workloadJudge = judge(workloadFields, (workload, view) => {
  const finding =
    finished(workload) ??
    deactivated(workload) ??
    admitted(workload) ??
    behindClosedQueue(workload, view) ??
    gatedByController(workload) ??
    awaitingChecks(workload) ??
    evicted(workload) ??
    awaitingQuota(workload, view);
  if (finding.state === "ready") return finding;
  const { Evicted } = workload.status.conditions;
  const isEviction = Evicted?.status === "True" && ["Evicted", "Deactivated"].includes(finding.reason);
  return { ...(isEviction ? withPodsTrouble(finding, workload, Evicted, view) : finding), phase: "queued" };
});

function finished(workload: WorkloadInput): Finding | undefined {
  const { Finished } = workload.status.conditions;
  if (Finished?.status !== "True") return undefined;
  const message = joined(": ", "finished", Finished.reason, quoted(Finished.message));
  const since = Finished.lastTransitionTime;
  if (Finished.reason === "Succeeded") return ready("Succeeded", message, { since });
  return { ...mustBeDeleted(refOf(workload), message), since };
}

export function mustBeDeleted(workload: ObjectRef, message: string): Finding {
  return failing("Finished", `${message}; it is never replaced, and must be deleted to recover`, {
    hint: kubectl("delete", workload),
  });
}

function deactivated(workload: WorkloadInput): Finding | undefined {
  if (workload.spec.active !== false) return undefined;
  const { Evicted } = workload.status.conditions;
  const eviction = Evicted?.status === "True" ? Evicted : undefined;
  const byKueue = eviction?.reason?.startsWith("DeactivatedDueTo") === true;
  return (byKueue ? failing : suspended)(
    "Deactivated",
    joined(": ", "spec.active is false", quoted(eviction?.message)),
    {
      since: eviction?.lastTransitionTime,
      hint: kubectl("patch", refOf(workload), "--type=merge", "-p", '{"spec":{"active":true}}'),
    },
  );
}

function admitted({ status }: WorkloadInput): Finding | undefined {
  const { Admitted, Evicted } = status.conditions;
  // Admitted stays True while the pods of an evicted Workload terminate.
  if (Admitted?.status !== "True" || Evicted?.status === "True") return undefined;
  return ready("Admitted", "admitted", { since: Admitted.lastTransitionTime });
}

/** The queues themselves are asked, since the Workload's message about them can lag. */
function behindClosedQueue({ metadata, spec, status }: WorkloadInput, view: ReadinessView): Finding | undefined {
  if (!spec.queueName) return undefined;
  const { message = "" } = status.conditions.QuotaReserved ?? {};
  const complains = /^(Local|Cluster)Queue \S+ (doesn't exist|not found|is )/.test(message);
  const namedIn = `the label ${queueLabel}`;
  const queue = closedQueue(view, LocalQueue, spec.queueName, metadata.namespace, { complains, namedIn });
  if (!queue) return undefined;
  const summary = joined(": ", `waits for LocalQueue ${spec.queueName}`, complains && quoted(message));
  const finding = blockedBy([queue], "QueueNotActive", summary);
  return { ...finding, message: summary, since: queue.since || status.conditions.QuotaReserved?.lastTransitionTime };
}

function gatedByController({ metadata }: WorkloadInput): Finding | undefined {
  const gates = quoted(metadata.annotations[gatedByAnnotation]);
  if (!gates) return undefined;
  return progressing("AdmissionGated", `admission is gated by ${gates}`, {
    hint: { advice: `Find out why ${gates} has not removed itself from the annotation ${gatedByAnnotation}` },
  });
}

function awaitingChecks(workload: WorkloadInput): Finding | undefined {
  const { conditions, admissionChecks } = workload.status;
  const open = admissionChecks.filter(({ state }) => state !== "Ready");
  if (conditions.QuotaReserved?.status !== "True" || open.length === 0) return undefined;
  const checks = open.map(({ name = "", state = "Pending", message, lastTransitionTime }) => {
    const text = joined(": ", state, quoted(message));
    const details = { since: lastTransitionTime, hint: kubectl("describe", refOf(workload)), fault: `${name} ${text}` };
    const finding =
      state === "Rejected" ? failing("CheckRejected", text, details) : progressing("CheckPending", text, details);
    return verdictOn(refTo(AdmissionCheck, name, ""), finding);
  });
  const names = checks.map(({ ref }) => ref.name).join(", ");
  return blockedBy(checks, "AwaitingAdmissionChecks", `has quota, and waits for AdmissionCheck ${names}`);
}

function evicted({ status }: WorkloadInput): Finding | undefined {
  const { Evicted, QuotaReserved } = status.conditions;
  if (Evicted?.status !== "True") return undefined;
  const refusal = QuotaReserved?.status === "False" ? QuotaReserved : undefined;
  const eviction = joined(": ", "evicted", Evicted.reason, quoted(Evicted.message));
  const present = refusal?.message !== Evicted.message && quoted(refusal?.message);
  const shortage = shortageOf(refusal?.reason, refusal?.message);
  return {
    state: shortage?.state ?? "progressing",
    reason: "Evicted",
    message: joined("; now: ", eviction, present),
    since: Evicted.lastTransitionTime,
    waitsForCapacity: shortage ? shortage.waitsForCapacity : Evicted.reason === "Preempted",
    hint: shortage?.hint,
  };
}

/** Kueue's scheduler normally has its say within a second. */
const evaluationGraceMs = 30_000;

const invalidRequest = /^(resources validation failed|resources didn't satisfy)/;

function awaitingQuota(workload: WorkloadInput, view: ReadinessView): Finding {
  const { metadata, spec, status } = workload;
  const { QuotaReserved, Admitted } = status.conditions;
  const since = QuotaReserved?.lastTransitionTime ?? metadata.creationTimestamp;
  if (QuotaReserved?.status === "True") {
    const message = joined(": ", "has quota, but is not admitted yet", Admitted?.reason, quoted(Admitted?.message));
    return progressing("NotAdmitted", message, { since });
  }

  const queue = ifVisible(() => view.get(queueTarget, spec.queueName))?.spec.clusterQueue;
  const message = quoted(QuotaReserved?.message) || "has no quota";
  if (invalidRequest.test(message) || wrongNamespace.test(message)) return failing("Inadmissible", message, { since });

  const shortage = QuotaReserved
    ? shortageOf(QuotaReserved.reason, QuotaReserved.message)
    : likelyShortage(workload, queue, view);
  // What can never fit is at fault wherever it stands.
  const head =
    queue && (!shortage || shortage.waitsForCapacity) && ifVisible(() => headInTheWay(metadata, queue, view));
  if (head) {
    const behind = `waits behind the first Workload of ClusterQueue ${queue}, which is StrictFIFO`;
    return explainedBy(progressing("BehindQueueHead", behind, { since }), [head]);
  }
  if (shortage && queue) {
    const cause = verdictOn(refTo(ClusterQueue, queue, ""), {
      ...shortage,
      message: joined("; ", shortage.message, shortage.waitsForCapacity && quotaHolders(queue, shortage.message, view)),
      since,
      fault: `${queue} ${shortage.message}`,
    });
    return explainedBy(progressing("QuotaNotReserved", `waits for quota in ClusterQueue ${queue}`), [cause]);
  }
  if (shortage) return { ...shortage, since };
  if (!QuotaReserved) return progressing("NotEvaluated", "not evaluated yet", { since, hint: checkKueue });
  return progressing("QuotaNotReserved", message, { since });
}

/** For when Kueue has left no word. Until it has had the time to, it may yet prove Muster wrong. */
function likelyShortage(
  { metadata }: WorkloadInput,
  queue: string | undefined,
  view: ReadinessView,
): Finding | undefined {
  const likely = queue === undefined ? undefined : ifVisible(() => misfit(metadata.name, queue, view));
  if (!likely || view.passed(metadata.creationTimestamp, evaluationGraceMs)) return likely;
  return { ...likely, state: "progressing" };
}

export const workloadReads = [queueTarget];
