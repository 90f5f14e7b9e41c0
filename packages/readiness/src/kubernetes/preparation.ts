import type { View } from "@muster/predicates";
import { failing, progressing } from "../core/findings.js";
import type { NormalEvents } from "../core/hooks.js";
import { compareTimes, joined, latestTime } from "../core/text.js";
import { missingConfiguration } from "./cannot-start.js";
import { hasRun, wasLost } from "./containers.js";
import type { ContainerStatus } from "./container-status.js";
import { latestWarning, normalEvents } from "./events.js";
import { Pod } from "./kinds.js";
import type { PodInput, Staged } from "./pod-fields.js";

/** The kubelet reports a pod's sandbox only after the pull, so until then this is all that shows it is past set-up. */
export const imagePulls: NormalEvents = { about: Pod, reasons: ["Pulling"] };

const setUpFailures = ["FailedPrepareDynamicResources", "FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"];

/** Such failures are common for a moment, while a volume or a driver catches up. */
const setUpGraceMs = 120_000;

/** Before its first container starts, and again after its node has rebooted. */
export function preparing(pod: PodInput, view: View): Staged | undefined {
  const { metadata, status } = pod;
  const containers = [...status.initContainerStatuses, ...status.containerStatuses];
  const lost = containers.flatMap(({ state, lastState }) => {
    const end = state.terminated ?? lastState.terminated;
    return end && wasLost(end) ? [end] : [];
  });
  const lostAt = latestTime(...lost.map(({ finishedAt }) => finishedAt));
  const hasRunSince = ({ state }: ContainerStatus): boolean =>
    state.running !== undefined || (lostAt !== undefined && compareTimes(state.terminated?.finishedAt, lostAt) > 0);
  if (containers.some(lost.length > 0 ? hasRunSince : hasRun)) return undefined;
  if (containers.length === 0 && status.phase === "Running") return undefined;

  const began = latestTime(status.conditions.PodScheduled?.lastTransitionTime ?? metadata.creationTimestamp, lostAt);
  const sandbox = status.conditions.PodReadyToStartContainers;
  const [pull] = normalEvents(view, pod, imagePulls);
  const failure = latestWarning(view, pod, setUpFailures);
  const waiting = containers[0]?.state.waiting?.reason ?? "ContainerCreating";
  const label = lost.length > 0 ? "starts again after its node or runtime restarted" : waiting;

  const pulls = pull !== undefined && compareTimes(pull.at, latestTime(failure?.at, lostAt)) >= 0;
  if (pulls || sandbox?.status === "True") {
    const finding = progressing("ContainerCreating", `${label}: pulling images`);
    return { stage: "preparing", finding, began: latestTime(began, pull?.at, sandbox?.lastTransitionTime) };
  }
  if (!failure || compareTimes(failure.at, lostAt) < 0) {
    const finding = progressing("ContainerCreating", `${label}: pulling images or preparing devices and volumes`);
    return { stage: "preparing", finding, began };
  }
  const finding = (compareTimes(failure.at, began) >= setUpGraceMs ? failing : progressing)(
    failure.reason,
    joined(": ", label, failure.reason, failure.message),
    missingConfiguration(failure.message, metadata.namespace),
  );
  return { stage: "preparing", finding, began };
}

/** A container whose turn has come after others have run. Its pod has its devices and volumes, so only the image lacks. */
export function pullingFor({ name = "", state }: ContainerStatus, { status }: PodInput): Staged | undefined {
  const { reason } = state.waiting ?? {};
  if (reason !== "PodInitializing" && reason !== "ContainerCreating") return undefined;
  const times = [...status.initContainerStatuses, ...status.containerStatuses].map(
    (other) => other.state.terminated?.finishedAt ?? other.state.running?.startedAt,
  );
  return {
    stage: "starting",
    phase: "pulling",
    container: name,
    finding: progressing("ContainerCreating", `${reason}: pulling images for container ${name}`),
    began: latestTime(...times),
  };
}
