import { formatHint, kubectl } from "../core/hints.js";
import type { Replicas } from "../core/serving.js";
import { plural } from "../core/text.js";
import { isReady, worstCause } from "../core/verdict.js";
import type { ObjectRef, State, Verdict } from "../core/verdict.js";
import type { Blocker, Ref, Release, Serving, Status } from "../results.js";

/** The cluster that verdicts are about. */
export interface Place {
  readonly cluster: string;
  /** The kubeconfig context for suggested commands, if one is known. */
  readonly context?: string | undefined;
}

export function statusOf(verdict: Verdict, place: Place): Status {
  const status = plainStatusOf(verdict, place);
  if (verdict.release) Object.assign(status, { release: releaseOf(verdict.release, verdict.ref, place) });
  if (status.ready) return status;
  const old = status.serving && verdict.serving?.old;
  const stillServe = old ? `; ${plural(old, "old replica")} still ${old === 1 ? "serves" : "serve"}` : "";
  const blocker = blockerOf(worstCause(verdict).verdict, place);
  return Object.assign(status, { message: status.message + stillServe, blocker });
}

/** Without the blocker, for the nodes of a tree that shows it anyway. */
export function plainStatusOf(verdict: Verdict, place: Place): Status {
  const { state, reason, message, drift, generation, since, warnings, mentions, serving } = verdict;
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
    ...(serving && state !== "unknown" && { serving: servingOf(serving, state) }),
    ...(mentions && { mentions }),
  };
}

function releaseOf({ own, ...release }: NonNullable<Verdict["release"]>, ref: ObjectRef, place: Place): Release {
  const { state, reason, message, warnings = [], claimsReady } = own;
  const hint = formatHint(own.hint ?? kubectl("describe", ref), place.context);
  return {
    ...release,
    own: { state, reason, message, warnings, hint, ...(claimsReady !== undefined && { claimsReady }) },
  };
}

function servingOf({ ready, desired, down }: Replicas, state: State): Serving {
  // What was stopped on purpose is not down. Whether old pods still answer is plain from the count.
  return { ready: Math.min(ready, desired), desired, down: down && state !== "suspended" };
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
