import { ifVisible } from "../core/evidence.js";
import { explainedBy, failing, ready, terminating, unknown } from "../core/findings.js";
import { kubectl } from "../core/hints.js";
import { judge } from "../core/judge.js";
import type { PodStage, StuckPod } from "../core/hooks.js";
import type { Judge, ReadinessView } from "../core/judge.js";
import { joined, quoted } from "../core/text.js";
import { isReady, refOf } from "../core/verdict.js";
import type { Finding, Phase } from "../core/verdict.js";
import { terminationGist } from "../logs/termination.js";
import { howItEnded } from "./containers.js";
import { pastDeadline } from "./deadlines.js";
import type { Deadlines } from "./deadlines.js";
import { afterFailedPods } from "./failed-siblings.js";
import { Node } from "./kinds.js";
import { ifLost, withNodeWarnings } from "./node.js";
import { errorGist, withoutParticulars } from "./pod-fault.js";
import { podFields } from "./pod-fields.js";
import type { PodInput } from "./pod-fields.js";
import { podLeadsToGpus } from "./pod-standing.js";
import { stageOf } from "./pod-stage.js";
import { withoutCounts } from "./schedulers.js";

/** The groups that an owner's tally counts pods in. A pod that cannot be judged is in `unknown`. */
export type PodGroup =
  | "serving"
  /** Still `Ready=True`, on a node that is not. Kubernetes counts it as ready, and Muster does not. */
  | "stranded"
  | "unready"
  | "terminating"
  | "succeeded"
  | "failed"
  | "unknown";

type PodFinding = Finding & { readonly group: PodGroup };

export function podJudge(deadlines: Deadlines): Judge {
  return judge(podFields, (pod, view) => judgePod(pod, deadlines, view), {
    judgesDeletion: true,
    onGpus: podLeadsToGpus,
    whileHealthy: { group: "serving" satisfies PodGroup, keyOf: ({ spec }: PodInput) => spec.nodeName, holds: isSound },
  });
}

/** A healthy pod on such a node serves, and has no warnings. */
function isSound(node: string, view: ReadinessView): boolean {
  const verdict = ifVisible(() => view.verdict(Node, node));
  return !verdict || isReady(verdict);
}

function judgePod(pod: PodInput, deadlines: Deadlines, view: ReadinessView): PodFinding {
  const { metadata, spec, status } = pod;
  const { Ready } = status.conditions;
  const host = ifVisible(() => view.verdict(Node, spec.nodeName));
  const node = ifLost(host);

  // Without its kubelet a pod never finishes terminating.
  if (metadata.deletionTimestamp !== undefined)
    return { ...terminating(metadata), blockers: node ? [node] : [], group: "terminating" };
  if (status.phase === "Succeeded") return { ...ready("Succeeded", "finished"), group: "succeeded" };
  if (status.phase === "Failed") return { ...followFailure(pod, failed(pod), view), group: "failed" };

  if (node) {
    const finding = explainedBy(
      failing("NodeNotReady", `its node ${node.ref.name} is not ready, so its status may be frozen`, {
        node: node.ref.name,
      }),
      [node],
    );
    return { ...finding, group: Ready?.status === "True" ? "stranded" : "unready" };
  }
  if (Ready?.status === "True") {
    const since = Ready.lastTransitionTime;
    const finding: PodFinding = { state: "ready", reason: "PodReady", message: "ready", since, group: "serving" };
    return withNodeWarnings(finding, pod, host, view);
  }
  if (status.phase === "Unknown")
    return { ...unknown("PhaseUnknown", "its node does not report on it"), group: "unready" };
  return { ...withNodeWarnings(stuck(pod, deadlines, view), pod, host, view), group: "unready" };
}

const phases: Record<PodStage, Phase> = {
  gated: "queued",
  unplaced: "scheduling",
  unschedulable: "scheduling",
  preparing: "pulling",
  misconfigured: "pulling",
  initializing: "starting",
  starting: "starting",
  crashing: "starting",
};

function stuck(pod: PodInput, deadlines: Deadlines, view: ReadinessView): Finding {
  const { apiVersion, kind, metadata, spec, status } = pod;
  const staged = stageOf(pod, view);
  const { stage, finding: own, container } = staged;
  const words = stage === "unschedulable" ? withoutCounts(own.message) : own.message;
  const finding = {
    ...own,
    message: spec.nodeName === undefined ? own.message : `${own.message} (on ${spec.nodeName})`,
    fault: withoutParticulars(own.fault ?? words, metadata.name, spec.nodeName),
    genericFault: own.genericFault ?? true,
    node: spec.nodeName,
    phase: staged.phase ?? phases[stage],
    since: own.since ?? status.conditions.Ready?.lastTransitionTime ?? metadata.creationTimestamp,
  };
  const stuckPod: StuckPod = {
    apiVersion,
    kind,
    metadata,
    stage,
    container,
    wasReady: staged.wasReady ?? false,
    finding,
    nodeName: spec.nodeName,
    gates: spec.schedulingGates.flatMap(({ name }) => name ?? []),
    schedulerMessage: stage === "unschedulable" ? (status.conditions.PodScheduled?.message ?? "") : "",
  };
  const linked = firstLink(stuckPod, view) ?? finding;
  // A pod that waits for something else is as well or as badly off as that is.
  const onItsOwn = linked.state === "progressing" && !linked.blockers?.length && !linked.waitsForCapacity;
  const repeats = onItsOwn && stage !== "gated" ? ifVisible(() => afterFailedPods(pod, linked, view)) : undefined;
  const last = repeats ?? (onItsOwn ? pastDeadline(pod, linked, staged, deadlines, view) : undefined) ?? linked;
  // However long it has lasted: links still see the state that it would have if waiting could not help.
  const state = last.waitsForCapacity && !last.blockers?.length ? "progressing" : last.state;
  return { since: finding.since, ...last, state, node: finding.node, phase: finding.phase };
}

function firstLink(pod: StuckPod, view: ReadinessView): Finding | undefined {
  for (const { link } of view.hooks.podLinks) {
    const linked = ifVisible(() => link(pod, view));
    if (linked) return linked;
  }
  return undefined;
}

function followFailure(pod: PodInput, finding: Finding, view: ReadinessView): Finding {
  for (const link of view.hooks.failedPodLinks) {
    const linked = ifVisible(() => link(pod, finding, view));
    if (linked) return linked;
  }
  return finding;
}

function failed(pod: PodInput): Finding {
  const { reason, message, conditions, initContainerStatuses, containerStatuses } = pod.status;
  const disruption = conditions.DisruptionTarget?.status === "True" && conditions.DisruptionTarget.reason;
  const since = conditions.Ready?.lastTransitionTime;
  const { name = "", state } =
    [...initContainerStatuses, ...containerStatuses].find(({ state }) => state.terminated?.exitCode) ?? {};
  if (reason !== undefined || !state?.terminated) {
    const summary = joined(", ", reason ?? "Failed", disruption);
    const fault = withoutParticulars(joined(": ", summary, errorGist(message)), pod.metadata.name, pod.spec.nodeName);
    return failing("PodFailed", joined(": ", summary, quoted(message)), { since, fault, genericFault: true });
  }
  const summary = joined(", ", `container ${name} failed: ${howItEnded(state.terminated)}`, disruption);
  const hint = kubectl("logs", refOf(pod), "-c", name);
  const said = terminationGist(state.terminated.message);
  return failing("PodFailed", joined(": ", summary, said), {
    since,
    hint,
    fault: joined(": ", summary, errorGist(said)),
    genericFault: true,
  });
}
