// What Karpenter's Events say of a pod. Nothing else leads from a pod to a NodeClaim.
import {
  compareTimes,
  explainedBy,
  failing,
  holding,
  ifVisible,
  isReady,
  joined,
  namesOfHolders,
  normalEvents,
  notReady,
  podPlacement,
  progressing,
  refTo,
  verdictOn,
  warningEvents,
} from "../../authoring.js";
import type { Finding, NormalEvents, Occurrence, ReadinessView, StuckPod, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { arrivalMs } from "./claim.js";
import { NodeClaim, NodePool } from "./kinds.js";
import { holdersOfPool, poolsFor, usageOf } from "./pools.js";

export const nominations: NormalEvents = { about: Pod, reasons: ["Nominated"] };

export function wordOn(pod: StuckPod, view: ReadinessView): Finding | string | undefined {
  const [nomination] = normalEvents(view, pod, nominations);
  // The scheduler gives the same reason, in other words.
  const refusal = warningEvents(view, pod, ["FailedScheduling"]).find(({ message }) =>
    message.startsWith("Failed to schedule pod"),
  );
  if (nomination && compareTimes(nomination.at, refusal?.at) >= 0) return nominated(pod, nomination, view);
  return refusal && refused(pod, refusal, view);
}

function nominated(pod: StuckPod, { message, firstAt }: Occurrence, view: ReadinessView): Finding | undefined {
  const name = /nodeclaim\/([\w.-]+)/.exec(message)?.[1];
  if (name === undefined) return undefined;
  if (view.coverage(NodeClaim).state !== "synced") {
    return view.passed(firstAt, arrivalMs) ? undefined : waiting(pod, "NodeOnItsWay", `Karpenter: ${message}`);
  }
  const claim = view.verdict(NodeClaim, name);
  if (!claim || isReady(claim) || claim.state === "terminating") return undefined;
  return behind(pod, "WaitingForNode", `waits for NodeClaim ${name}`, [claim]);
}

const atLimit = /exceed limits for nodepool|node limits have been exhausted/;

function refused(pod: StuckPod, refusal: Occurrence, view: ReadinessView): Finding | string {
  const words = `Karpenter: ${refusal.message}`;
  const placement = view.get(podPlacement, pod.metadata.name)?.spec;
  const pools = (placement && ifVisible(() => poolsFor(placement, view))) ?? [];
  // It gives one error for each pool, and finds a pool at its limit before it asks whether the pod could use it.
  const errors = refusal.fullMessage.split("; ");
  const full = pools.flatMap((pool) => {
    const error = errors.find((one) => atLimit.test(one) && one.split(/[^\w.-]+/).includes(pool));
    return error === undefined ? [] : [poolAtLimit(pod, pool, error, view)];
  });
  const helpful = full.filter(({ waitsForCapacity }) => waitsForCapacity);
  if (helpful.length > 0) return behind(pod, "WaitingForNode", words, helpful);

  if (errors.some(lacksOnlyOffering)) {
    const finding = waiting(pod, "CloudRefuses", words);
    const hint = { advice: "Raise the quota at the cloud provider" };
    return /quota/i.test(refusal.fullMessage)
      ? { ...finding, state: "failing", waitsForCapacity: false, hint }
      : finding;
  }
  const causes = full.length > 0 ? full : notReady(pools.map((pool) => view.verdict(NodePool, pool)));
  return causes.length > 0 ? behind(pod, "WaitingForNode", words, causes) : words;
}

/** Not "no instance type met the scheduling requirements or had a required offering", which leaves it open. */
function lacksOnlyOffering(error: string): boolean {
  return /no instance type (?:has the|which met the scheduling requirements and had enough resources, had a) required offering/.test(
    error,
  );
}

function poolAtLimit(pod: StuckPod, pool: string, error: string, view: ReadinessView): Verdict {
  const self = view.answer(holding, pod.metadata.name);
  const others = (ifVisible(() => view.shared(holdersOfPool, pool)) ?? []).filter(
    ({ workload }) => self?.finishes === true || workload.metadata.uid !== self?.workload.metadata.uid,
  );
  const message = joined(
    "; ",
    joined(": ", "is at its limits", usageOf(pool, view)),
    others.length > 0 && `held by ${namesOfHolders(others, "", "")}`,
    `Karpenter: ${error.slice(Math.max(0, error.search(/all available instance types exceed|node limits have/)), 1000)}`,
  );
  const details = { fault: pool, since: pod.finding.since };
  const finding =
    others.length > 0
      ? progressing("PoolAtLimit", message, { ...details, waitsForCapacity: true })
      : failing("PoolAtLimit", message, { ...details, hint: { advice: `Raise spec.limits of NodePool ${pool}` } });
  return verdictOn(refTo(NodePool, pool, ""), finding);
}

function waiting({ finding }: StuckPod, reason: string, words: string): Finding {
  return { ...finding, state: "progressing", reason, message: `${words}. ${finding.message}`, waitsForCapacity: true };
}

function behind(pod: StuckPod, reason: string, words: string, causes: readonly Verdict[]): Finding {
  return explainedBy({ ...waiting(pod, reason, words), waitsForCapacity: false }, causes);
}
