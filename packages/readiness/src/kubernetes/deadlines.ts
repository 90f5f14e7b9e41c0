import type { View } from "@muster/predicates";
import type { Finding } from "../core/verdict.js";
import { isBeingReplaced } from "./deployment-revisions.js";
import type { PodInput, Staged } from "./pod-fields.js";

/** How long a pod on a healthy node may be unready, with nothing else to blame, before it is `failing`. */
export interface Deadlines {
  /** For each step of a start: set-up, a pull, an init container, loading. Two hours by default. */
  readonly startMs?: number | undefined;
  /** For a pod that was ready, and whose containers still run. Two minutes by default. */
  readonly lostReadinessMs?: number | undefined;
}

/** The finding as a failure, once the step that the pod is at has taken too long. */
export function pastDeadline(
  pod: PodInput,
  finding: Finding,
  { began, wasReady }: Staged,
  { startMs = 7_200_000, lostReadinessMs = 120_000 }: Deadlines,
  view: View,
): Finding | undefined {
  if (began === undefined || !view.passed(began, wasReady ? lostReadinessMs : startMs)) return undefined;
  // The rollout may be the cure, and keeps this pod until a new one has loaded.
  if (isBeingReplaced(pod, view)) return undefined;
  if (wasReady) return { ...finding, state: "failing", reason: "ReadinessLost" };
  const message = `past its start deadline: ${finding.message}`;
  return { ...finding, state: "failing", reason: "StartDeadlineExceeded", message };
}
