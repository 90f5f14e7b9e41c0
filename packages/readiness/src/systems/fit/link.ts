// The order in which the reasons for not fitting are tried.
import { isComplete } from "@muster/predicates";
import { explainedBy, formatAmount, holding, ifVisible, namesOfHolders, someNames } from "../../authoring.js";
import type { Finding, Holder, PodLink, ReadinessView, StuckPod } from "../../authoring.js";
import { Node, Pod } from "../../kubernetes/kinds.js";
import { crowdingOf } from "./crowding.js";
import type { Crowding, Full } from "./crowding.js";
import { mendableNow, mendableOnceEmpty } from "./mended.js";
import type { Mendable } from "./mended.js";
import { constraintOn } from "./never.js";
import type { Constraint } from "./never.js";
import { nodeCount } from "./nodes.js";
import { crowdedByOwn } from "./own-pods.js";
import { shapeKeyOf } from "./shape.js";

const podFields = Pod.select({ metadata: { creationTimestamp: String }, status: { nominatedNodeName: String } });

/** What is known of the pod's shape. At most one of `constraint` and `crowding` is set. */
interface Survey {
  readonly shape: string;
  readonly constraint: Constraint | undefined;
  readonly crowding: Crowding | undefined;
}

export const fitLink: PodLink = (pod, view) => {
  const self = pod.stage === "unschedulable" ? view.answer(holding, pod.metadata.name) : undefined;
  if (!self) return undefined;
  const survey = ifVisible(() => surveyOf(pod, view));
  const release = awaitingRelease(pod, survey?.crowding, view);
  if (release) return release;

  // No new node helps a DaemonSet's pod.
  const words = self.staysWithNode
    ? []
    : view.hooks.autoscalers.flatMap(({ wordOn }) => ifVisible(() => wordOn(pod, view)) ?? []);
  const decided = words.find((word) => typeof word !== "string");
  if (decided) return decided;
  const refusals = words.filter((word) => typeof word === "string");
  const told = refusals.length > 0 ? quoting(pod, refusals) : pod;
  const mayScale = refusals.length === 0 && !self.staysWithNode;
  return (survey && bySurvey(told, self, survey, mayScale, view)) ?? (told === pod ? undefined : told.finding);
};

function quoting(pod: StuckPod, refusals: readonly string[]): StuckPod {
  return { ...pod, finding: { ...pod.finding, message: [pod.finding.message, ...refusals].join(" ") } };
}

/** The nodes that the default scheduler says it has tried. */
function nodesTried({ schedulerMessage }: StuckPod): number | undefined {
  const count = /^0\/(\d+) nodes are available/.exec(schedulerMessage)?.[1];
  return count === undefined ? undefined : Number(count);
}

function surveyOf(pod: StuckPod, view: ReadinessView): Survey | undefined {
  const coverage = view.coverage(Node);
  if (coverage.state !== "synced") return undefined;
  // Somebody who picked the objects may have left out the very node that the pod waits for.
  if (coverage.partial && nodeCount(view) < (nodesTried(pod) ?? 0)) return undefined;
  const shape = shapeKeyOf(pod, view);
  const constraint = shape === undefined ? "unknown" : view.shared(constraintOn, shape);
  if (shape === undefined || constraint === "unknown") return undefined;
  const crowding = !constraint && isComplete(view.coverage(Pod)) ? view.shared(crowdingOf, shape) : undefined;
  return { shape, constraint, crowding };
}

function awaitingRelease(pod: StuckPod, crowding: Crowding | undefined, view: ReadinessView): Finding | undefined {
  const nominated = view.get(podFields, pod.metadata.name)?.status.nominatedNodeName;
  if (crowding?.type === "releasing" && (nominated ?? crowding.node) === crowding.node) {
    const names = someNames(crowding.pods.map(({ metadata }) => metadata.name));
    return waiting(pod, "WaitingForRelease", `fits on ${crowding.node} once terminating pods are gone: ${names}`);
  }
  return nominated ? waiting(pod, "WaitingForRelease", `the scheduler is making room on ${nominated}`) : undefined;
}

function bySurvey(
  pod: StuckPod,
  self: Holder,
  { shape, constraint, crowding }: Survey,
  mayScale: boolean,
  view: ReadinessView,
): Finding | undefined {
  if (crowding?.type === "fits" || (!constraint && !crowding)) return undefined;
  const never = crowding?.type === "never" ? crowding.constraint : constraint;
  // What would mend a node is often a DaemonSet's pod, which must not wait for itself.
  const mendable = self.staysWithNode
    ? undefined
    : (view.shared(mendableNow, shape) ?? (constraint && view.shared(mendableOnceEmpty, shape)));
  if (mendable) return behindNodes(pod, mendable);

  const hopeless = (reason: string, message: string, advice: string): Finding =>
    mayScale && awaitsAutoscaler(pod, view)
      ? waiting(pod, reason, `${message}; an autoscaler may yet add a node`)
      : { ...said(pod, reason, message), waitsForCapacity: false, hint: { advice } };
  if (never) return hopeless("NeverFits", `fits on no node: ${never.message}`, never.advice);

  // The default scheduler names a shortage wherever it finds one. If it names none, it never got as far as counting.
  if (crowding?.type !== "full" || (nodesTried(pod) !== undefined && !pod.finding.waitsForCapacity)) return undefined;
  if (self.finishes || !crowding.crowdedBy.includes(self.workload.metadata.uid))
    return heldByOthers(pod, self, crowding);
  const own = crowdedByOwn(pod, self, { shape, resource: crowding.resource }, view);
  if (own?.type === "tooSmall")
    return hopeless("ClusterTooSmall", own.summary, "Add nodes, or run fewer or smaller pods");
  if (own?.type === "oldRevision")
    return explainedBy(progressingAs(pod, "HeldByOldRevision", "waits for the room that old pods hold"), [own.cause]);
  const advice = "Add nodes, or shrink the old revision: it runs until the new one is ready";
  return own && { ...waiting(pod, "HeldByOldRevision", own.summary), hint: { advice } };
}

const autoscalerGraceMs = 120_000;

function hasAutoscaler(_key: string, view: ReadinessView): boolean {
  return view.hooks.autoscalers.some(({ isPresent }) => ifVisible(() => isPresent(view)));
}

function awaitsAutoscaler(pod: StuckPod, view: ReadinessView): boolean {
  const created = view.get(podFields, pod.metadata.name)?.metadata.creationTimestamp;
  return !view.passed(created, autoscalerGraceMs) && view.shared(hasAutoscaler, "");
}

function behindNodes(pod: StuckPod, { names, causes, returns }: Mendable): Finding {
  const message = returns ? `waits for ${names} to return` : `would fit on ${names}, once mended`;
  return explainedBy(progressingAs(pod, "WaitingForNode", message), causes);
}

function heldByOthers(pod: StuckPod, self: Holder, { resource, wanted, holders, fragments }: Full): Finding {
  const others = holders.filter(
    ({ workload }) => self.finishes || workload.metadata.uid !== self.workload.metadata.uid,
  );
  const needs = `needs ${formatAmount(resource, wanted)} ${resource}`;
  const held = others.length > 0 ? `held by ${namesOfHolders(others, resource, pod.metadata.namespace)}` : "all taken";
  if (!fragments) return waiting(pod, "HeldByOthers", `${needs}, ${held}`);
  const free = `${fragments.free} are free, but at most ${fragments.most} on one node`;
  return waiting(pod, "Fragmented", `${needs} on one node; ${free}; the rest are ${held}`);
}

/** The scheduler's own words always follow. The fault stays theirs too, since it outlasts a change of holders. */
function said({ finding }: StuckPod, reason: string, message: string): Finding {
  return { ...finding, reason, message: `${message}. ${finding.message}` };
}

function progressingAs(pod: StuckPod, reason: string, message: string): Finding {
  return { ...said(pod, reason, message), state: "progressing", waitsForCapacity: false };
}

function waiting(pod: StuckPod, reason: string, message: string): Finding {
  return { ...progressingAs(pod, reason, message), waitsForCapacity: true };
}

export const linkReads = [podFields];
