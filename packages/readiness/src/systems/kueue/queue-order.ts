import { byType, counter, defineIndex, keyOf, rule } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import { compareText, compareTimes } from "../../authoring.js";
import type { ReadinessView, Verdict } from "../../authoring.js";
import { ClusterQueue, gatedByAnnotation, LocalQueue, Workload } from "./kinds.js";

const condition = { status: String } as const;

const waiterFields = Workload.select({
  metadata: { creationTimestamp: String, annotations: { [gatedByAnnotation]: String } },
  spec: { active: Boolean, queueName: String, priority: counter },
  status: {
    conditions: byType({
      QuotaReserved: { status: String, message: String },
      Evicted: { status: String, reason: String, lastTransitionTime: String },
      Requeued: condition,
      Finished: condition,
    }),
  },
});
type Waiter = InputOf<typeof waiterFields>;

/** Up to 0.18.0 Kueue begins this with a capital. */
export const wrongNamespace = /^workload namespace doesn't match/i;

/** The Workloads that Kueue's scheduler would take from a LocalQueue. */
const waitingIn = defineIndex(waiterFields, ({ metadata, spec, status }) => {
  const { QuotaReserved, Requeued, Finished } = status.conditions;
  const setAside =
    spec.active === false ||
    Finished?.status === "True" ||
    Requeued?.status === "False" ||
    Boolean(metadata.annotations[gatedByAnnotation]) ||
    wrongNamespace.test(QuotaReserved?.message ?? "");
  return setAside || QuotaReserved?.status === "True" ? [] : [keyOf({ ...metadata, name: spec.queueName ?? "" })];
});

const feederFields = LocalQueue.select({ spec: { clusterQueue: String, stopPolicy: String } });
const feeders = defineIndex(feederFields, ({ spec: { clusterQueue, stopPolicy = "None" } }) =>
  stopPolicy === "None" ? [clusterQueue] : [],
);

/** Worked out once a queue, and not once a Workload. */
const strictHead = rule(ClusterQueue.select({ spec: { queueingStrategy: String } }), ({ metadata, spec }, view) => {
  if (spec.queueingStrategy !== "StrictFIFO") return undefined;
  const [head] = view
    .list(feederFields, feeders(metadata.name))
    .flatMap((queue) => view.list(waiterFields, waitingIn(keyOf(queue.metadata))))
    .sort(inQueueOrder);
  return head && { name: head.metadata.name, namespace: head.metadata.namespace };
});

function inQueueOrder(a: Waiter, b: Waiter): number {
  return (
    b.spec.priority - a.spec.priority ||
    compareTimes(queuedAt(a), queuedAt(b)) ||
    compareText(a.metadata.uid, b.metadata.uid)
  );
}

/** Some evictions send a Workload to the back. */
function queuedAt({ metadata, status }: Waiter): string | undefined {
  const { Evicted } = status.conditions;
  const sentBack = Evicted?.status === "True" && ["PodsReadyTimeout", "AdmissionCheck"].includes(Evicted.reason ?? "");
  return sentBack ? Evicted.lastTransitionTime : metadata.creationTimestamp;
}

/** Under StrictFIFO Kueue looks at no Workload but the first. That one, if it is another and is known to be held up. */
export function headInTheWay(
  workload: { readonly name: string; readonly namespace: string },
  clusterQueue: string,
  view: ReadinessView,
): Verdict | undefined {
  const head = view.result(strictHead, clusterQueue);
  if (!head || keyOf(head) === keyOf(workload)) return undefined;
  const verdict = view.verdict(Workload, head.name, head.namespace);
  return verdict && ["QuotaNotReserved", "Evicted", "Inadmissible"].includes(verdict.reason) ? verdict : undefined;
}

export const queueOrderReads = [waitingIn, feeders, strictHead];
