import type { Identity, View } from "@muster/predicates";
import { failing } from "../core/findings.js";
import { kubectl } from "../core/hints.js";
import { compareTimes, joined, plural, quoted } from "../core/text.js";
import { refOf } from "../core/verdict.js";
import type { Finding, Hint } from "../core/verdict.js";
import { terminationGist } from "../logs/termination.js";
import type { ContainerStatus, Termination } from "./container-status.js";
import { errorGist } from "./pod-fault.js";
import { probeKill } from "./probes.js";

/** These end a container that was already created, so they alternate with `CrashLoopBackOff`. */
const abortedStartReasons = new Set<string | undefined>(["RunContainerError", "PostStartHookError"]);

export function abortedAgain({ state, lastState }: ContainerStatus): boolean {
  return abortedStartReasons.has(state.waiting?.reason) && lastState.terminated !== undefined;
}

export interface Surroundings {
  readonly pod: Identity;
  readonly restarts: boolean;
  /** The container is restarted even after exit 0, so that is no success. */
  readonly staysUp: boolean;
  /** When the pod last stopped being ready, or was created. */
  readonly unreadySince: string | undefined;
}

/** A crash loop goes round through terminated, waiting and running. All three give the same finding. */
export function crashed(container: ContainerStatus, around: Surroundings, view: View): Finding | undefined {
  const { name = "", state, lastState, restartCount } = container;
  if (state.terminated && wasLost(state.terminated)) return undefined;
  const justFailed = state.terminated && (state.terminated.exitCode !== 0 || (around.staysUp && restartCount > 0));
  const aborted = abortedAgain(container) && joined(": ", state.waiting?.reason, state.waiting?.message);
  const waits = aborted !== false || state.waiting?.reason === "CrashLoopBackOff";
  if (!justFailed && !waits && !betweenCrashes(container, around, view)) return undefined;

  const last = state.terminated ?? lastState.terminated;
  const reason = around.restarts || !justFailed ? "CrashLoopBackOff" : "ContainerFailed";
  const summary = joined(": ", `${reason} in container ${name}`, last && howItEnded(last));
  const said = aborted ? quoted(aborted) : terminationGist(last?.message);
  const message = joined(": ", summary, aborted || last ? said : quoted(state.waiting?.message));
  const kill = probeKill(view, around.pod, container, around.unreadySince);
  return failing(reason, joined("; ", message, kill?.message, restartCount > 0 && plural(restartCount, "restart")), {
    fault: joined(": ", summary, kill?.probe, errorGist(said)),
    hint: logsOfLastRun(around.pod, container),
  });
}

/** While a container is `terminated` its last run is the current one, and the kubelet has removed the one before. */
export function logsOfLastRun(pod: Identity, { name = "", state, lastState }: ContainerStatus): Hint {
  return kubectl("logs", refOf(pod), "-c", name, ...(lastState.terminated && !state.terminated ? ["--previous"] : []));
}

/** It was gone when the runtime or the kubelet came back, as after a reboot. Its exit code is made up. */
export function wasLost({ reason }: Termination): boolean {
  return reason === "Unknown" || reason === "ContainerStatusUnknown";
}

/** After this many crashes a container must become ready to be believed. */
const restartsOfALoop = 3;
const marginMs = 60_000;
/** After a run this long the kubelet, too, starts its back-off afresh. */
const longRunMs = 600_000;

/** Running again after a crash, with no sign yet that this attempt will end differently. */
function betweenCrashes(container: ContainerStatus, { unreadySince, staysUp }: Surroundings, view: View): boolean {
  const { running } = container.state;
  const previous = container.lastState.terminated;
  if (!running || !previous || container.ready || wasLost(previous)) return false;
  // The pod has been ready during this run, so the crash is history and the trouble is a new one.
  if (compareTimes(unreadySince, running.startedAt) > 0) return false;
  // A reboot runs init containers again, and one clean exit of a server is no loop.
  if (previous.exitCode === 0 && (!staysUp || container.restartCount < 2)) return false;
  const lastedMs = previous.startedAt === undefined ? 0 : compareTimes(previous.finishedAt, previous.startedAt);
  const servedBefore = lastedMs >= longRunMs && compareTimes(unreadySince, previous.startedAt) > 0;
  if (servedBefore) return false;
  if (container.restartCount >= restartsOfALoop) return true;
  if (running.startedAt === undefined) return false;
  // A model server may load for minutes before it dies, so judge by how long the last attempt lasted.
  return !view.passed(running.startedAt, Math.max(0, lastedMs) + marginMs);
}

export function howItEnded({ reason, exitCode }: Termination): string {
  return joined(", ", reason !== "Error" && reason, `exit ${exitCode}`);
}

export function hasRun({ state, lastState, restartCount }: ContainerStatus): boolean {
  return (state.running ?? state.terminated ?? lastState.terminated) !== undefined || restartCount > 0;
}
