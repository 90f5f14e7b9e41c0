import { counter, optional } from "@muster/predicates";
import type { Selected, View } from "@muster/predicates";
import { failing } from "../core/findings.js";
import { kubectl } from "../core/hints.js";
import { compareTimes, joined, plural, quoted } from "../core/text.js";
import type { Finding, Hint, ObjectRef } from "../core/verdict.js";
import type { Warning } from "./events.js";

const termination = optional({
  reason: String,
  exitCode: counter,
  message: String,
  startedAt: String,
  finishedAt: String,
});

export const containerStatusFields = {
  name: String,
  image: String,
  ready: Boolean,
  started: Boolean,
  restartCount: counter,
  state: {
    waiting: optional({ reason: String, message: String }),
    running: optional({ startedAt: String }),
    terminated: termination,
  },
  lastState: { terminated: termination },
} as const;

export type ContainerStatus = Selected<typeof containerStatusFields>;
type Termination = NonNullable<Selected<typeof termination>>;

/** The kubelet alternates between a failed attempt and the back-off; all are reported as the back-off. */
const pullReasons = new Set(["ImagePullBackOff", "ErrImagePull", "RegistryUnavailable", "SignatureValidationFailed"]);

/** These end a container that was already created, so they alternate with `CrashLoopBackOff`. */
const abortedStartReasons = new Set<string | undefined>(["RunContainerError", "PostStartHookError"]);

const cannotStartReasons = new Set([
  ...pullReasons,
  ...abortedStartReasons,
  "ErrImageNeverPull",
  "InvalidImageName",
  "ImageInspectError",
  "CreateContainerConfigError",
  "CreateContainerError",
  "PreStartHookError",
]);

export function cannotStart(container: ContainerStatus, namespace: string): Finding | undefined {
  const { name = "", image = "", state } = container;
  const { reason = "", message } = state.waiting ?? {};
  if (!cannotStartReasons.has(reason) || abortedAgain(container)) return undefined;
  const detail = quoted(message);
  if (!pullReasons.has(reason)) {
    const hint = remedyFor(detail, namespace);
    return failing(reason, joined(": ", `${reason} in container ${name}`, detail), { hint });
  }
  const summary = `ImagePullBackOff in container ${name}`;
  const attempt = reason !== "ImagePullBackOff" && !detail.includes(reason) && reason;
  return failing("ImagePullBackOff", joined(": ", summary, !detail.includes(image) && image, attempt, detail), {
    fault: `${summary} ${image}`,
  });
}

function remedyFor(complaint: string, namespace: string): Hint | undefined {
  const orCorrect = "or correct its name in the pod template";
  const [, type, name] = /^(secret|configmap) "([^"]+)" not found/.exec(complaint) ?? [];
  if (name !== undefined) {
    const kind = type === "secret" ? "Secret" : "ConfigMap";
    return { advice: `Create ${kind} ${name} in namespace ${namespace}, ${orCorrect}` };
  }
  const key = /^couldn't find (key \S+) in ((?:Secret|ConfigMap) \S+)/.exec(complaint);
  return key ? { advice: `Add ${key.slice(1).join(" to ")}, ${orCorrect}` } : undefined;
}

function abortedAgain({ state, lastState }: ContainerStatus): boolean {
  return abortedStartReasons.has(state.waiting?.reason) && lastState.terminated !== undefined;
}

export interface Surroundings {
  readonly pod: ObjectRef;
  /** The pod's newest Event about a failed probe. */
  readonly lastProbe: () => Warning | undefined;
  readonly restarts: boolean;
  /** The container is restarted even after exit 0, so that is no success. */
  readonly staysUp: boolean;
  /** When the pod last stopped being ready, or was created. */
  readonly unreadySince: string | undefined;
}

/** A crash loop goes round through terminated, waiting and running. All three give the same finding. */
export function crashed(container: ContainerStatus, around: Surroundings, view: View): Finding | undefined {
  const { name = "", state, lastState, restartCount } = container;
  const justFailed = state.terminated && (state.terminated.exitCode !== 0 || (around.staysUp && restartCount > 0));
  const aborted = abortedAgain(container) && joined(": ", state.waiting?.reason, state.waiting?.message);
  const waits = aborted !== false || state.waiting?.reason === "CrashLoopBackOff";
  if (!justFailed && !waits && !betweenCrashes(container, around, view)) return undefined;

  const last = state.terminated ?? lastState.terminated;
  const reason = around.restarts || !justFailed ? "CrashLoopBackOff" : "ContainerFailed";
  const summary = joined(": ", `${reason} in container ${name}`, last && howItEnded(last));
  const message = joined(": ", summary, quoted(aborted || (last ? last.message : state.waiting?.message)));
  const probe = last && fatalProbe(last, around);
  return failing(reason, joined("; ", message, probe, restartCount > 0 && plural(restartCount, "restart")), {
    fault: summary,
    hint: kubectl("logs", around.pod, "-c", name, ...(lastState.terminated ? ["--previous"] : [])),
  });
}

/** Those of a process that obeys SIGTERM, dies of it, or is killed. */
const stoppedExitCodes = new Set([0, 143, 137]);

/** A model that loads for longer than its probe allows is stopped by the kubelet, and its log shows no fault. */
function fatalProbe({ reason, exitCode, startedAt }: Termination, around: Surroundings): string | undefined {
  if (reason === "OOMKilled" || !stoppedExitCodes.has(exitCode)) return undefined;
  const { message = "", at } = around.lastProbe() ?? {};
  return /^(Liveness|Startup) probe /.test(message) && compareTimes(at, startedAt) >= 0 ? message : undefined;
}

/** After this many crashes a container must become ready to be believed. */
const restartsToDistrust = 3;
const marginMs = 60_000;
/** After a run this long the kubelet, too, starts its back-off afresh. */
const longRunMs = 600_000;

/** Running again after a crash, with no sign yet that this attempt will end differently. */
function betweenCrashes(container: ContainerStatus, { unreadySince, staysUp }: Surroundings, view: View): boolean {
  const { running } = container.state;
  const previous = container.lastState.terminated;
  if (!running || !previous || container.ready) return false;
  // The pod has been ready during this run, so the crash is history and the trouble is a new one.
  if (compareTimes(unreadySince, running.startedAt) > 0) return false;
  // A reboot runs init containers again, and one clean exit of a server is no loop.
  if (previous.exitCode === 0 && (!staysUp || container.restartCount < 2)) return false;
  const lastedMs = previous.startedAt === undefined ? 0 : compareTimes(previous.finishedAt, previous.startedAt);
  const servedBefore = lastedMs >= longRunMs && compareTimes(unreadySince, previous.startedAt) > 0;
  if (servedBefore) return false;
  if (container.restartCount >= restartsToDistrust) return true;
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
