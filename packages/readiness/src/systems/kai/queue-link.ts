// From a pod that a queue refuses to that queue. KAI never clears a PodGroup's conditions, so only the pod's are believed.
import type { InputOf, View } from "@muster/predicates";
import { explainedBy, failing, missing, progressing, quoted, refTo, someNames, verdictOn } from "../../authoring.js";
import type { Finding, PodLink, ReadinessView, StuckPod, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { kaiGroupAnnotation, kaiNodePoolLabel, KaiPodGroup, KaiQueue, kaiQueueLabel } from "./kinds.js";

const podFields = Pod.select({
  metadata: {
    annotations: { [kaiGroupAnnotation]: String },
    labels: { [kaiQueueLabel]: String, [kaiNodePoolLabel]: String },
  },
});

const groupFields = KaiPodGroup.select({
  metadata: { labels: { [kaiNodePoolLabel]: String } },
  spec: { queue: String },
});

const queueFields = KaiQueue.select({
  metadata: { labels: { [kaiNodePoolLabel]: String } },
  spec: { displayName: String, parentQueue: String, resources: { gpu: { quota: Number, limit: Number } } },
});
type Queue = InputOf<typeof queueFields>;

/** Where the pod asks to be scheduled. */
interface Request {
  readonly queue: string;
  readonly nodePool: string | undefined;
}

export const queueLink: PodLink = (pod, view) => {
  if (pod.stage !== "unschedulable") return undefined;
  const own = view.get(podFields, pod.metadata.name)?.metadata;
  const groupName = own?.annotations[kaiGroupAnnotation];
  const group = view.get(groupFields, groupName);
  const request = {
    queue: group?.spec.queue ?? own?.labels[kaiQueueLabel] ?? "default-queue",
    nodePool: (group?.metadata ?? own)?.labels[kaiNodePoolLabel],
  };
  const isParent = groupName !== undefined && /^Unable to schedule pod\.?$/.test(pod.schedulerMessage.trim());
  return (
    overBound(pod, request, view) ??
    unknownQueue(pod, request, view) ??
    (isParent ? parentQueue(pod, request, view) : undefined)
  );
};

const anew = "and create the workload anew, since a PodGroup keeps its first queue";

const bounds = [
  {
    reason: "OverLimit",
    field: "limit",
    marker: " quota has reached the allowable limit",
    queueIn: (message: string): string => /OverLimit: (.{1,253}?) quota has reached/.exec(message)?.[1] ?? "",
    bound: /Limit is ([\d.]+)/,
  },
  {
    reason: "NonPreemptibleOverQuota",
    field: "quota",
    marker: "Non-preemptible workload is over quota",
    queueIn: (message: string): string => /, but (.{1,253}?) quota is/.exec(message)?.[1] ?? "",
    bound: / quota is ([\d.]+)/,
  },
] as const;

function overBound(pod: StuckPod, request: Request, view: ReadinessView): Finding | undefined {
  const message = quoted(pod.schedulerMessage);
  const sort = bounds.find(({ marker }) => message.includes(marker));
  if (!sort) return undefined;
  const { reason, field } = sort;
  const [, amount, unit] = /orkload requested ([\d.]+) (\w+)/.exec(message) ?? [];
  const wanted = Number(amount);
  const isTooLarge = wanted > Number(sort.bound.exec(message)?.[1]);

  const chain = chainFrom(request.queue, view);
  const named = sort.queueIn(message);
  const refuser =
    chain.find(({ metadata, spec }) => (spec.displayName ?? metadata.name) === named) ?? view.get(queueFields, named);
  if (!refuser) return { ...pod.finding, waitsForCapacity: !isTooLarge };

  // KAI stops at the first queue that is full, though one above it may never have room.
  const boundOf = ({ spec }: Queue): number => spec.resources.gpu[field] ?? -1;
  const tooSmall = isTooLarge
    ? refuser
    : chain.find((one) => unit === "GPUs" && boundOf(one) >= 0 && boundOf(one) < wanted);
  const { name } = (tooSmall ?? refuser).metadata;
  const details = { since: pod.finding.since, fault: `${name} ${amount ?? ""}` };
  const finding = tooSmall
    ? failing(reason, `the request alone exceeds its ${field}: ${message}`, {
        ...details,
        hint: { advice: `Raise the ${field} of Queue ${name}, or ask for less` },
      })
    : progressing(reason, message, { ...details, waitsForCapacity: true });
  return behind(pod, verdictOn(refTo(KaiQueue, name, ""), finding));
}

/** The queue, its parent and so on. */
function chainFrom(name: string, view: View): Queue[] {
  const chain = new Map<string, Queue>();
  for (let queue = view.get(queueFields, name); queue && !chain.has(queue.metadata.name);) {
    chain.set(queue.metadata.name, queue);
    queue = view.get(queueFields, queue.spec.parentQueue);
  }
  return [...chain.values()];
}

function unknownQueue(pod: StuckPod, { nodePool }: Request, view: ReadinessView): Finding | undefined {
  const name = /Queue '([^']{1,253})' does not exist/.exec(pod.schedulerMessage)?.[1];
  if (name === undefined) return undefined;
  if (view.coverage(KaiQueue).state !== "synced") return pod.finding;
  const words = quoted(pod.schedulerMessage);
  const absent = (queue: string, message: string, advice: string): Finding =>
    behind(
      pod,
      missing(view, KaiQueue, queue, "", failing("QueueDoesNotExist", `${message}: ${words}`, { hint: { advice } })),
    );

  const chain = chainFrom(name, view);
  const top = chain.at(-1);
  if (!top)
    return absent(name, "does not exist", `Create Queue ${name}, or correct the label ${kaiQueueLabel} ${anew}`);
  const elsewhere = chain.find(({ metadata }) => metadata.labels[kaiNodePoolLabel] !== nodePool);
  if (elsewhere) {
    const poolName = (pool: string | undefined): string => (pool === undefined ? "no node pool" : `node pool ${pool}`);
    const pools = `is in ${poolName(elsewhere.metadata.labels[kaiNodePoolLabel])}, and the pod in ${poolName(nodePool)}`;
    const advice = `Give the pods and the Queue the same label ${kaiNodePoolLabel}`;
    return absent(elsewhere.metadata.name, `${pools}, so the pod's scheduler does not see it`, advice);
  }
  const { parentQueue: parent } = top.spec;
  if (!parent || view.get(queueFields, parent)) return pod.finding;
  return absent(parent, `does not exist, and is the parent of ${top.metadata.name}`, `Create Queue ${parent}`);
}

function parentQueue(pod: StuckPod, { queue }: Request, view: ReadinessView): Finding | undefined {
  const children = view
    .list(queueFields)
    .flatMap(({ metadata, spec }) => (spec.parentQueue === queue ? [metadata.name] : []));
  if (children.length === 0) return undefined;
  const finding = failing("QueueHasChildren", `takes no workloads, since it is the parent of ${someNames(children)}`, {
    since: pod.finding.since,
    hint: { advice: `Set the label ${kaiQueueLabel} to a queue that has no children, ${anew}` },
  });
  return behind(pod, verdictOn(refTo(KaiQueue, queue, ""), finding));
}

function behind({ finding }: StuckPod, queue: Verdict): Finding {
  return explainedBy({ ...finding, state: "progressing", waitsForCapacity: false }, [queue]);
}

export const queueLinkReads = [podFields, groupFields, queueFields];
