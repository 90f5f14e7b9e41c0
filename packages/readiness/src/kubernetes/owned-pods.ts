import { rule } from "@muster/predicates";
import type { Identity, Query, View } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import { explainedBy, failing, gatherWarnings, overruledBy, unlessDumped } from "../core/findings.js";
import type { ReadinessView } from "../core/judge.js";
import type { Replicas } from "../core/serving.js";
import { withWarnings } from "../core/verdict.js";
import type { Finding, Verdict } from "../core/verdict.js";
import { latestWarning } from "./events.js";
import { Pod } from "./kinds.js";
import type { PodGroup } from "./pod.js";

/** For tallies of which only the size matters. */
export const anyPod = rule(Pod.select({}), () => true);

export interface Pods {
  /** Ready, not terminating, and on a node that is not lost. */
  readonly up: number;
  readonly size: number;
  count(...groups: readonly PodGroup[]): number;
  in(...groups: readonly PodGroup[]): Verdict[];
  /** Those of its pods, such as of a fault on a node, for the owner to repeat. */
  warnings(): string[];
}

/** The pods that this object controls, or those that match. */
export function podsOf(view: ReadinessView, where?: Query): Pods {
  const tally = where ? view.verdicts(Pod, where) : view.children(Pod);
  const count: Pods["count"] = (...groups) =>
    groups.reduce((sum, group) => sum + tally.count(group) + tally.count(group + withWarnings), 0);
  const inGroups: Pods["in"] = (...groups) =>
    tally.results((group) => groups.includes(group.replace(withWarnings, "") as PodGroup));
  const warnings = (): string[] => gatherWarnings(tally.results((group) => group.endsWith(withWarnings)));
  return { count, in: inGroups, warnings, up: count("serving"), size: tally.size };
}

/** Whether a pod that is not found does not exist. A dump may hold just the pods that somebody picked. */
export function seesAllPods(view: View): boolean {
  const coverage = view.coverage(Pod);
  return coverage.state === "synced" && !coverage.partial;
}

/** What an owner's status says of its pods. */
export interface Counters {
  readonly existing: number;
  readonly ready: number;
}

/** How many of the owner's pods can answer. Its counters speak only for those that the input leaves out. */
export function servingPods(view: ReadinessView, { existing, ready }: Counters): number {
  const pods = podsOf(view);
  const counted = Math.max(existing, ready);
  if (seesAllPods(view) || pods.size >= counted) return pods.up;
  const leftOut = counted - pods.count("serving", "unready", "stranded", "unknown");
  return pods.up + Math.max(0, Math.min(leftOut, ready - pods.up));
}

/** For an owner whose counters call it ready: the finding against it, if fewer pods serve than it wants. */
export function overruledByPods({ ready, desired }: Replicas, view: ReadinessView): Finding | undefined {
  if (ready >= desired) return undefined;
  return overruledBy(podsInTheWay(podsOf(view), true), "PodsUnavailable", fewerThanCounted(ready, desired));
}

export function fewerThanCounted(ready: number, desired: number): string {
  return `${ready} of ${desired} pods ready, although its status counts all`;
}

/**
 * The pods that hold up an owner which replaces its failed pods.
 * Evicted pods linger for days, so they are blamed only when the owner lacks pods and nothing else explains it.
 */
export function podsInTheWay(pods: Pods, lacksPods: boolean): Verdict[] {
  const live = pods.in("unready", "stranded", "unknown");
  if (live.length > 0) return [...live, ...displaced(pods, live)];
  return lacksPods ? pods.in("terminating", "failed") : pods.in("terminating");
}

/** Minutes after a node is lost, its pods are replaced. If the new ones find no room, that node is what to mend. */
export function displaced(pods: Pods, live: readonly Verdict[]): Verdict[] {
  if (!live.some(({ reason }) => reason === "Unschedulable")) return [];
  return pods.in("terminating").filter(({ blockers }) => blockers.length > 0);
}

/** Adds the pods to the finding of an owner that is not ready, and the API server's reason if it refuses them. */
export function explainedByPods(finding: Finding, owner: Identity, view: ReadinessView, lacksPods: boolean): Finding {
  const pods = podsOf(view);
  const refusal = lacksPods ? latestWarning(view, owner, ["FailedCreate"]) : undefined;
  if (refusal) return podsRefused(finding.message, refusal.message, podsInTheWay(pods, false));
  return explainedBy(unlessDumped(finding, Pod, view), podsInTheWay(pods, lacksPods));
}

export function podsRefused(summary: string, refusal: string, blockers: readonly Verdict[]): Finding {
  // Each attempt names a new pod, which would change the message every few seconds.
  const reason = refusal
    .replace(/^\(combined from similar events\): /, "")
    .replace(/^(Error creating: pods) "[^"]*" /, "$1: ")
    .replace(": is forbidden", " are forbidden");
  return failing("FailedCreate", `${summary}: ${reason}`, { blockers, atFault: true, ...remedyFor(reason) });
}

function remedyFor(refusal: string): Pick<Finding, "hint" | "lacks"> {
  const priorityClass = /no PriorityClass with name (\S+) was found/.exec(refusal)?.[1];
  if (priorityClass) {
    const advice = `Create PriorityClass ${priorityClass}, or name one that exists`;
    return { hint: { advice }, lacks: `PriorityClass/${priorityClass}` };
  }
  const quota = /exceeded quota: ([^\s,]+)/.exec(refusal)?.[1];
  if (quota) {
    const advice = `Raise ResourceQuota ${quota} in this namespace, or free some of it`;
    return { hint: { advice }, lacks: `ResourceQuota/${quota}` };
  }
  if (!refusal.includes("insufficient quota to match these scopes")) return {};
  return { hint: { advice: "Create a ResourceQuota for the pods' priority class in this namespace" } };
}

/** What the systems have to say of these pods, for their owner to repeat. */
export function warningsAbout(pods: Query, view: ReadinessView): readonly string[] {
  const ofSystems = view.hooks.podWarnings.flatMap((warningsOf) => ifVisible(() => warningsOf(pods, view)) ?? []);
  return [...ofSystems, ...(ifVisible(() => podsOf(view, pods).warnings()) ?? [])];
}

export const ownedPodsReads = [anyPod];
