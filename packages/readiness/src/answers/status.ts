import { isReady, worstCause } from "../core/verdict.js";
import type { ObjectRef, Verdict } from "../core/verdict.js";
import type { Blocker, Ref, Status } from "../results.js";

/** The cluster that verdicts are about. */
export interface Place {
  readonly cluster: string;
  /** The kubeconfig context for suggested commands, if one is known. */
  readonly context?: string | undefined;
}

export function statusOf(verdict: Verdict, place: Place): Status {
  const status = plainStatusOf(verdict, place);
  return status.ready ? status : Object.assign(status, { blocker: blockerOf(worstCause(verdict).verdict, place) });
}

/** Without the blocker, for the nodes of a tree that shows it anyway. */
export function plainStatusOf(verdict: Verdict, place: Place): Status {
  const { state, reason, message, drift, generation, since, warnings, mentions } = verdict;
  return {
    ref: refIn(place, verdict.ref),
    state,
    ready: isReady(verdict),
    reason,
    message,
    drift,
    generation,
    since,
    warnings,
    ...(mentions && { mentions }),
  };
}

export function blockerOf(
  { ref, reason, message, waitsForCapacity = false, mentions }: Verdict,
  place: Place,
): Blocker {
  return { ref: refIn(place, ref), reason, message, waitsForCapacity, ...(mentions && { mentions }) };
}

export function refIn({ cluster }: Place, { apiVersion, kind, namespace, name }: ObjectRef): Ref {
  return { cluster, apiVersion, kind, namespace, name };
}
