import type { Identity, View } from "@muster/predicates";
import type { NormalEvents } from "../core/hooks.js";
import { compareTimes, joined } from "../core/text.js";
import type { ContainerStatus } from "./container-status.js";
import { normalEvents, warningEvents } from "./events.js";
import type { Occurrence } from "./events.js";
import { Pod } from "./kinds.js";

/** The kubelet throttles a pod's Warning and Normal Events apart, so this goes on after failed probes fall silent. */
export const probeKills: NormalEvents = { about: Pod, reasons: ["Killing"], containing: " probe, will be restarted" };

/** The container's failed probes, newest first. */
export function failedProbes(view: View, pod: Identity, name: string): Occurrence[] {
  return warningEvents(view, pod, ["Unhealthy"]).filter(({ container = name }) => container === name);
}

export interface ProbeKill {
  readonly probe: "liveness" | "startup";
  readonly message: string;
}

/** Those of a process that obeys SIGTERM, dies of it, or is killed. */
const stoppedExitCodes = new Set([0, 143, 137]);

/**
 * A model that loads for longer than its probe allows is stopped by the kubelet, and its log shows no fault.
 * Probes also fail beside any crash, so it takes the kubelet's word, or an exit code that only a signal gives.
 */
export function probeKill(
  view: View,
  pod: Identity,
  { name = "", state, lastState }: ContainerStatus,
  unreadySince: string | undefined,
): ProbeKill | undefined {
  const run = state.terminated ?? lastState.terminated;
  if (!run || run.reason === "OOMKilled") return undefined;
  const failures = failedProbes(view, pod, name);
  const failureOf = (probe: ProbeKill["probe"]): Occurrence | undefined =>
    failures.find(({ message }) => message.toLowerCase().startsWith(`${probe} probe `));

  const kill = normalEvents(view, pod, probeKills).find(({ message }) => message.startsWith(`Container ${name} `));
  if (kill) {
    const probe = kill.message.includes("failed startup probe") ? "startup" : "liveness";
    const endedThisRun = compareTimes(kill.at, run.startedAt) > 0;
    // In a long loop even this Event is throttled. All that is known then is how the loop began.
    if (!endedThisRun && compareTimes(kill.at, unreadySince) <= 0) return undefined;
    const words = `${endedThisRun ? "killed" : "an earlier run was killed"} by its ${probe} probe`;
    return { probe, message: joined(": ", words, failureOf(probe)?.message) };
  }

  if (!stoppedExitCodes.has(run.exitCode)) return undefined;
  for (const probe of ["liveness", "startup"] as const) {
    const failure = failureOf(probe);
    if (failure && compareTimes(failure.at, run.startedAt) >= 0) return { probe, message: failure.message };
  }
  return undefined;
}
