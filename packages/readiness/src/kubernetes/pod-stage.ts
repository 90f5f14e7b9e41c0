import type { View } from "@muster/predicates";
import { failing, progressing } from "../core/findings.js";
import { kubectl } from "../core/hints.js";
import type { ReadinessView } from "../core/judge.js";
import { compareTimes, joined, latestTime, quoted } from "../core/text.js";
import { refOf, refTo } from "../core/verdict.js";
import type { Finding } from "../core/verdict.js";
import { cannotStart } from "./cannot-start.js";
import { crashed, howItEnded } from "./containers.js";
import type { ContainerStatus } from "./container-status.js";
import { latestWarning } from "./events.js";
import { Node } from "./kinds.js";
import { podFields } from "./pod-fields.js";
import type { PodInput, Staged } from "./pod-fields.js";
import { errorGist } from "./pod-fault.js";
import { preparing, pullingFor } from "./preparation.js";
import { failedProbes, probeKill } from "./probes.js";
import { lacksCapacity, withoutNoise } from "./schedulers.js";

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
    pod,
    restarts: spec.restartPolicy !== "Never",
    unreadySince: status.conditions.Ready?.lastTransitionTime,
  };
  for (const container of [...status.initContainerStatuses, ...status.containerStatuses]) {
    const refused = cannotStart(container, pod, view);
    if (refused) return { stage: "misconfigured", finding: refused, container: container.name };
    const staysUp = status.containerStatuses.includes(container)
      ? (spec.restartPolicy ?? "Always") === "Always"
      : isSidecar(spec, container.name);
    const crash = crashed(container, { ...around, staysUp }, view);
    if (crash) return { stage: "crashing", finding: crash, container: container.name };
  }
  return undefined;
}

function initializing(pod: PodInput): Staged | undefined {
  const { spec, status } = pod;
  if (status.conditions.Initialized?.status === "True") return undefined;
  const current = status.initContainerStatuses.find(({ name, state, started }) =>
    isSidecar(spec, name) ? !started : !state.terminated,
  );
  if (current?.name === undefined) return undefined;
  const { name, state } = current;
  const hint = kubectl("logs", refOf(pod), "-c", name);
  return (
    pullingFor(current, pod) ?? {
      stage: "initializing",
      container: name,
      finding: progressing("Initializing", `waits for init container ${name}`, { hint }),
      began: state.running?.startedAt,
    }
  );
}

function isSidecar(spec: PodInput["spec"], container: string | undefined): boolean {
  return spec.initContainers.some(({ name, restartPolicy }) => name === container && restartPolicy === "Always");
}

function starting(pod: PodInput, view: View): Staged {
  const { spec, status } = pod;
  const unreadySince = status.conditions.Ready?.lastTransitionTime;
  const containers = [
    ...status.initContainerStatuses.filter(({ name }) => isSidecar(spec, name)),
    ...status.containerStatuses,
  ];
  const unready = containers.find(({ ready }) => !ready);
  const pulling = unready && pullingFor(unready, pod);
  if (pulling) return pulling;

  const starts = containers.map(({ state }) => state.running?.startedAt);
  // A Job's pod is unready for as long as one container has finished and another works on.
  const began = containers.some(({ state }) => state.terminated) ? undefined : latestTime(unreadySince, ...starts);
  const wasReady = starts.length > 0 && starts.every((at) => at !== undefined && compareTimes(unreadySince, at) > 0);
  const finding = unready ? unreadyContainer(unready, wasReady, pod, view) : unreadyPod(pod);
  return { stage: "starting", container: unready?.name, finding, began, wasReady };
}

function unreadyContainer(container: ContainerStatus, wasReady: boolean, pod: PodInput, view: View): Finding {
  const { name = "", started, state, lastState } = container;
  const running = wasReady ? "was ready, and now is not ready" : "runs but is not ready";
  const summary = `container ${name} ${state.terminated ? "has exited" : started === true ? running : "is starting"}`;
  const ended = !wasReady && lastState.terminated;
  const before = ended && `its last run ended with ${howItEnded(ended)}`;
  const kill = ended ? probeKill(view, pod, container, pod.status.conditions.Ready?.lastTransitionTime) : undefined;
  const probe = failedProbes(view, pod, name)[0]?.message;
  const isNews = probe !== undefined && !kill?.message.includes(probe);
  return progressing("ContainersNotReady", joined("; ", summary, before, kill?.message, isNews && probe), {
    hint: kubectl("logs", refOf(pod), "-c", name),
    // Which probe failed last is chance, so only what it met counts.
    fault: joined(
      ": ",
      summary,
      errorGist(
        probe
          ?.split(": ")
          .slice(-2)
          .join(": ")
          .replace(/^\w+ probe \w+: /, ""),
      ),
    ),
  });
}

function unreadyPod({ spec, status }: PodInput): Finding {
  const { Ready } = status.conditions;
  const detail = quoted(Ready?.message);
  if (Ready?.reason === "ReadinessGatesNotReady") {
    const gates = spec.readinessGates.map(({ conditionType }) => conditionType).join(", ");
    return progressing(Ready.reason, joined(": ", `waits for readiness gate ${gates}`, detail));
  }
  // The kubelet always gives a reason. The node controller, which steps in when the kubelet falls silent, gives none.
  if (
    Ready?.status === "False" &&
    !Ready.reason &&
    spec.nodeName !== undefined &&
    status.containerStatuses.length > 0
  ) {
    const message = "marked not ready although its containers were, as happens when a node stops reporting";
    return progressing("NotReady", message, { hint: kubectl("describe", refTo(Node, spec.nodeName, "")) });
  }
  return progressing("NotReady", joined(": ", "not ready", detail));
}

export const podStageReads = [podFields];
