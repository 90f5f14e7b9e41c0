import { isReady, worstCause } from "../core/verdict.js";
import type { ObjectRef, State, Verdict } from "../core/verdict.js";

/** The cluster that verdicts are about. */
export interface Place {
  readonly cluster: string;
  /** The kubeconfig context for suggested commands, if one is known. */
  readonly context?: string | undefined;
}

export interface Ref extends ObjectRef {
  readonly cluster: string;
}

export interface Blocker {
  /** May name an object that does not exist. */
  readonly ref: Ref;
  readonly reason: string;
  readonly message: string;
  readonly waitsForCapacity: boolean;
}

/** GPU-holding replicas of any revision that can answer now, of those wanted. A multi-node group counts as one. */
export interface Serving {
  readonly ready: number;
  readonly desired: number;
  /** It cannot answer at all, as when a part that it needs has no ready replica. */
  readonly down: boolean;
}

/** A verdict without its proof: small, flat and ready to send. */
export interface Status {
  readonly ref: Ref;
  readonly state: State;
  readonly ready: boolean;
  readonly reason: string;
  readonly message: string;
  readonly drift: boolean;
  readonly generation: number;
  readonly since: string;
  readonly warnings: readonly string[];
  /** The worst root cause. Absent when ready. */
  readonly blocker?: Blocker;
  /** On workloads. */
  readonly serving?: Serving;
}

export function statusOf(verdict: Verdict, place: Place): Status {
  const status = plainStatusOf(verdict, place);
  return status.ready ? status : Object.assign(status, { blocker: blockerOf(worstCause(verdict).verdict, place) });
}

/** Without the blocker, for the nodes of a tree that shows it anyway. */
export function plainStatusOf(verdict: Verdict, place: Place): Status {
  const { state, reason, message, drift, generation, since, warnings } = verdict;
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
  };
}

export function blockerOf({ ref, reason, message, waitsForCapacity = false }: Verdict, place: Place): Blocker {
  return { ref: refIn(place, ref), reason, message, waitsForCapacity };
}

export function refIn({ cluster }: Place, { apiVersion, kind, namespace, name }: ObjectRef): Ref {
  return { cluster, apiVersion, kind, namespace, name };
}
