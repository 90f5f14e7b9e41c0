// The statuses that a gate gives where no verdict on the object will do.
import { FleetError } from "../fleet/error.js";
import type { Comparison, Ref, State, Status } from "../fleet/model.js";

export function awaited(ref: Ref, state: State, reason: string, message: string, generation = 0): Status {
  return { ref, state, ready: false, reason, message, drift: false, generation, since: "", warnings: [] };
}

/** Never a verdict on an earlier generation than the one that was compared. */
export function statusOf(comparison: Comparison, verdict: Status | FleetError | undefined): Status {
  const { ref, outcome, message, generation, warnings } = comparison;
  if (outcome === "absent") return awaited(ref, "progressing", ref.name ? "Absent" : "NothingSelected", message);
  if (outcome === "differs") return awaited(ref, "progressing", "SpecDiffers", message, generation);
  if (outcome !== "present") return awaited(ref, "unknown", "NotCompared", message);
  if (verdict instanceof FleetError) return awaited(ref, "unknown", "NotWatched", verdict.message);
  if (!verdict) return awaited(ref, "progressing", "GenerationNotSeen", "has not been seen by Muster's watches yet");
  if (verdict.state !== "unknown" && verdict.generation < generation) {
    const behind = `waits for generation ${generation}; the latest seen is ${verdict.generation}`;
    return awaited(verdict.ref, "progressing", "GenerationNotSeen", behind, verdict.generation);
  }
  return warnings.length > 0 ? { ...verdict, warnings: [...verdict.warnings, ...warnings] } : verdict;
}
