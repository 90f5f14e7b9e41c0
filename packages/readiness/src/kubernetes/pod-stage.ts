import { byType } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { failing, progressing } from "../core/findings.js";
import { kubectl } from "../core/hints.js";
import type { PodStage } from "../core/hooks.js";
import type { Judged, ReadinessView } from "../core/judge.js";
import { compareTimes, joined, quoted } from "../core/text.js";
import { refOf, refTo } from "../core/verdict.js";
import type { Finding } from "../core/verdict.js";
import { cannotStart, containerStatusFields, crashed, hasRun, howItEnded } from "./containers.js";
import { latestWarning } from "./events.js";
import { Node, Pod } from "./kinds.js";
import { lacksCapacity, withoutNoise } from "./schedulers.js";

export const podFields = Pod.select({
  spec: {
    nodeName: String,
    schedulerName: String,
    restartPolicy: String,
    schedulingGates: [{ name: String }],
    readinessGates: [{ conditionType: String }],
    initContainers: [{ name: String, restartPolicy: String }],
  },
  status: {
    phase: String,
    reason: String,
    message: String,
    conditions: byType({
      Ready: { status: String, reason: String, message: String, lastTransitionTime: String },
      PodScheduled: { status: String, reason: String, message: String, lastTransitionTime: String },
      Initialized: { status: String },
      DisruptionTarget: { status: String, reason: String },
    }),
    initContainerStatuses: [containerStatusFields],
    containerStatuses: [containerStatusFields],
  },
});
export type PodInput = Judged<typeof podFields>;

export interface Staged {
  readonly stage: PodStage;
  readonly finding: Finding;
  readonly container?: string | undefined;
}

/** Where a live, unready pod is stuck, by its own fields and Events. */
export function stageOf(pod: PodInput, view: ReadinessView): Staged {
  return (
    beforeScheduling(pod, view) ??
    brokenContainer(pod, view) ??
    preparing(pod, view) ??
    initializing(pod) ??
    starting(pod, view)
  );
}

const schedulingGraceMs = 15_000;

function beforeScheduling(pod: PodInput, view: ReadinessView): Staged | undefined {
  const { metadata, spec, status } = pod;
  const { PodScheduled } = status.conditions;
  if (spec.schedulingGates.length > 0) {
    const gates = spec.schedulingGates.map(({ name }) => name).join(", ");
    return { stage: "gated", finding: progressing("SchedulingGated", `held by scheduling gate ${gates}`) };
  }
  if (PodScheduled?.status === "False" && ["Unschedulable", "SchedulerError"].includes(PodScheduled.reason ?? "")) {
    const message = withoutNoise(PodScheduled.message ?? "");
    const stuck = view.passed(PodScheduled.lastTransitionTime ?? metadata.creationTimestamp, schedulingGraceMs);
    const finding = (stuck ? failing : progressing)("Unschedulable", joined(": ", "Unschedulable", message), {
      waitsForCapacity: lacksCapacity(message, view),
      since: PodScheduled.lastTransitionTime,
    });
    return { stage: "unschedulable", finding };
  }
  const started = status.containerStatuses.length + status.initContainerStatuses.length > 0;
  if (spec.nodeName !== undefined || PodScheduled?.status === "True" || started) return undefined;
  const refusal = latestWarning(view, pod, ["FailedResourceClaimCreation"]);
  const message = joined(": ", `waits for ${spec.schedulerName ?? "default-scheduler"}`, refusal?.message);
  return { stage: "unplaced", finding: progressing("NotScheduled", message) };
}

function brokenContainer(pod: PodInput, view: View): Staged | undefined {
  const { spec, status } = pod;
  const around = {
    pod: refOf(pod),
    lastProbe: () => latestWarning(view, pod, ["Unhealthy"]),
    restarts: spec.restartPolicy !== "Never",
    unreadySince: status.conditions.Ready?.lastTransitionTime,
  };
  for (const container of [...status.initContainerStatuses, ...status.containerStatuses]) {
    const refused = cannotStart(container, pod.metadata.namespace);
    if (refused) return { stage: "misconfigured", finding: refused, container: container.name };
    const staysUp = status.containerStatuses.includes(container)
      ? (spec.restartPolicy ?? "Always") === "Always"
      : isSidecar(spec, container.name);
    const crash = crashed(container, { ...around, staysUp }, view);
    if (crash) return { stage: "crashing", finding: crash, container: container.name };
  }
  return undefined;
}

const setUpFailures = ["FailedPrepareDynamicResources", "FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"];

/** Such failures are common for a moment, while a volume or a driver catches up. */
const setUpGraceMs = 120_000;

function preparing(pod: PodInput, view: View): Staged | undefined {
  const { metadata, status } = pod;
  const containers = [...status.initContainerStatuses, ...status.containerStatuses];
  if (containers.some(hasRun) || (containers.length === 0 && status.phase === "Running")) return undefined;
  const failure = latestWarning(view, pod, setUpFailures);
  const waiting = containers[0]?.state.waiting?.reason ?? "ContainerCreating";
  if (!failure) {
    return {
      stage: "preparing",
      finding: progressing("ContainerCreating", `${waiting}: pulling images or preparing devices and volumes`),
    };
  }
  const scheduledAt = status.conditions.PodScheduled?.lastTransitionTime ?? metadata.creationTimestamp;
  const persists = compareTimes(failure.at, scheduledAt) >= setUpGraceMs;
  const message = `${waiting}: ${failure.reason}: ${failure.message}`;
  return { stage: "preparing", finding: (persists ? failing : progressing)(failure.reason, message) };
}

function initializing(pod: PodInput): Staged | undefined {
  const { spec, status } = pod;
  if (status.conditions.Initialized?.status === "True") return undefined;
  const { name } =
    status.initContainerStatuses.find(({ name, state, started }) =>
      isSidecar(spec, name) ? !started : !state.terminated,
    ) ?? {};
  if (name === undefined) return undefined;
  const hint = kubectl("logs", refOf(pod), "-c", name);
  return {
    stage: "initializing",
    container: name,
    finding: progressing("Initializing", `waits for init container ${name}`, { hint }),
  };
}

function isSidecar(spec: PodInput["spec"], container: string | undefined): boolean {
  return spec.initContainers.some(({ name, restartPolicy }) => name === container && restartPolicy === "Always");
}

function starting(pod: PodInput, view: View): Staged {
  const { spec, status } = pod;
  const sidecars = status.initContainerStatuses.filter(({ name }) => isSidecar(spec, name));
  const unready = [...sidecars, ...status.containerStatuses].find(({ ready }) => !ready);
  if (unready) {
    const { name = "", started, state, lastState } = unready;
    const doing = state.terminated ? "has exited" : started === true ? "runs but is not ready" : "is starting";
    const summary = `container ${name} ${doing}`;
    const before = lastState.terminated && `its last run ended with ${howItEnded(lastState.terminated)}`;
    const message = joined("; ", summary, before, latestWarning(view, pod, ["Unhealthy"])?.message);
    const hint = kubectl("logs", refOf(pod), "-c", name);
    return {
      stage: "starting",
      container: name,
      finding: progressing("ContainersNotReady", message, { hint, fault: summary }),
    };
  }
  const { Ready } = status.conditions;
  const detail = quoted(Ready?.message);
  if (Ready?.reason === "ReadinessGatesNotReady") {
    const gates = spec.readinessGates.map(({ conditionType }) => conditionType).join(", ");
    return {
      stage: "starting",
      finding: progressing(Ready.reason, joined(": ", `waits for readiness gate ${gates}`, detail)),
    };
  }
  // The kubelet always gives a reason. The node controller, which steps in when the kubelet falls silent, gives none.
  if (
    Ready?.status === "False" &&
    !Ready.reason &&
    spec.nodeName !== undefined &&
    status.containerStatuses.length > 0
  ) {
    const message = "marked not ready although its containers were, as happens when a node stops reporting";
    const hint = kubectl("describe", refTo(Node, spec.nodeName, ""));
    return { stage: "starting", finding: progressing("NotReady", message, { hint }) };
  }
  return { stage: "starting", finding: progressing("NotReady", joined(": ", "not ready", detail)) };
}

export const podStageReads = [podFields];
