// Volcano says "NotEnoughResources" whatever holds a PodGroup up, so its queue's part is worked out here.
import { byType, eachValue } from "@muster/predicates";
import type { InputOf } from "@muster/predicates";
import {
  amountIn,
  amountsOf,
  explainedBy,
  failing,
  formatAmount,
  isReady,
  joined,
  judge,
  missing,
  progressing,
  quoted,
  ready,
  refOf,
  verdictOn,
} from "../../authoring.js";
import type { Amounts, PodLink, ReadinessView, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { volcanoGroupAnnotation, VolcanoPodGroup, VolcanoQueue } from "./kinds.js";

export const queueJudge = judge(VolcanoQueue.select({ status: { state: String } }), ({ status: { state } }) => {
  if (state === "Open") return ready("Open", "is open");
  if (!state) return progressing("NoStatus", "Volcano has not opened it yet");
  return failing("QueueNotOpen", `is ${state}, and admits nothing`, {
    hint: { advice: "Open the queue, or use another" },
  });
});

const groupFields = VolcanoPodGroup.select({
  spec: { queue: String, minResources: eachValue(true) },
  status: { phase: String, conditions: byType({ Unschedulable: { status: String, message: String } }) },
});

export const groupJudge = judge(groupFields, ({ metadata, spec, status }, view) => {
  const { phase = "Pending", conditions } = status;
  // Its conditions are never cleared.
  if (phase === "Running" || phase === "Completed") return ready(phase, phase.toLowerCase());
  const { queue = "default" } = spec;
  const words = conditions.Unschedulable?.status === "True" && quoted(conditions.Unschedulable.message);
  const summary = phase === "Pending" ? `is not admitted by Queue ${queue}` : "waits for nodes";
  const finding = progressing(phase === "Pending" ? "NotAdmitted" : "NotScheduled", joined(": ", summary, words), {
    since: metadata.creationTimestamp,
    phase: phase === "Pending" ? "queued" : "scheduling",
  });
  const cause = queueInTheWay(queue, phase === "Pending" ? amountsOf(spec.minResources) : {}, view);
  return cause ? explainedBy(finding, [cause]) : finding;
});

const capacityFields = VolcanoQueue.select({
  spec: { parent: String, capability: eachValue(true) },
  status: { allocated: eachValue(true) },
});
type Queue = InputOf<typeof capacityFields>;

function queueInTheWay(name: string, wanted: Amounts, view: ReadinessView): Verdict | undefined {
  if (view.coverage(VolcanoQueue).state !== "synced") return undefined;
  const verdict = view.verdict(VolcanoQueue, name);
  if (!verdict) {
    const hint = { advice: `Create Queue ${name}, or name one that exists` };
    return missing(view, VolcanoQueue, name, "", { state: "failing", hint });
  }
  if (!isReady(verdict)) return verdict;

  const chain = new Map<string, Queue>();
  for (let queue = view.get(capacityFields, name); queue && !chain.has(queue.metadata.name);) {
    chain.set(queue.metadata.name, queue);
    queue = view.get(capacityFields, queue.spec.parent);
  }
  const refusals = [...chain.values()].flatMap((queue) => refusalsOf(queue, wanted));
  return refusals.find(({ state }) => state === "failing") ?? refusals[0];
}

function refusalsOf(queue: Queue, wanted: Amounts): Verdict[] {
  const [capability, allocated] = [amountsOf(queue.spec.capability), amountsOf(queue.status.allocated)];
  const { name } = queue.metadata;
  return Object.keys(wanted)
    .filter((resource) => Object.hasOwn(queue.spec.capability, resource))
    .filter((resource) => amountIn(wanted, resource) + amountIn(allocated, resource) > amountIn(capability, resource))
    .map((resource) => {
      const of = (amounts: Amounts): string => formatAmount(resource, amountIn(amounts, resource));
      const message = `the PodGroup needs ${of(wanted)} ${resource}, and its capability is ${of(capability)}`;
      const fault = `${name} ${message}`;
      const finding =
        amountIn(wanted, resource) > amountIn(capability, resource)
          ? failing("ExceedsCapability", message, {
              fault,
              hint: { advice: `Raise spec.capability of Queue ${name}, or ask for less` },
            })
          : progressing("QueueFull", `${message}, with ${of(allocated)} allocated`, { fault, waitsForCapacity: true });
      return verdictOn(refOf(queue), finding);
    });
}

const podFields = Pod.select({ metadata: { annotations: { [volcanoGroupAnnotation]: String } } });

/** Where the queue is not at fault, the pod's own fit says more than its group does. */
export const groupLink: PodLink = (pod, view) => {
  if (pod.stage !== "unplaced" && pod.stage !== "unschedulable") return undefined;
  const name = view.get(podFields, pod.metadata.name)?.metadata.annotations[volcanoGroupAnnotation];
  const group = view.verdict(VolcanoPodGroup, name);
  if (!group || isReady(group)) return undefined;
  // Volcano does not try a pod before its group is admitted.
  const explains = group.blockers.length > 0 || (pod.stage === "unplaced" && group.reason === "NotAdmitted");
  return explains ? explainedBy({ ...pod.finding, state: "progressing", waitsForCapacity: false }, [group]) : undefined;
};

export const groupReads = [capacityFields, podFields];
