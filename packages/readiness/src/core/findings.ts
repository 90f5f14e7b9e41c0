import type { Kind, View } from "@muster/predicates";
import { resourceName } from "./hints.js";
import { refTo, verdictOn, worstCause } from "./verdict.js";
import type { Finding, State, Verdict } from "./verdict.js";

type Details = Omit<Finding, "state" | "reason" | "message">;

function inState(state: State): (reason: string, message: string, details?: Details) => Finding {
  return (reason, message, details) => ({ state, reason, message, ...details });
}

export const ready = inState("ready");
export const progressing = inState("progressing");
export const failing = inState("failing");
export const suspended = inState("suspended");
export const unknown = inState("unknown");

const catchUpMs = 120_000;

/** For what a controller mends within moments if it works at all: progressing at first, and then failing. */
export function overdue(view: View, since: string | undefined): typeof failing {
  return view.passed(since, catchUpMs) ? failing : progressing;
}

export function terminating(metadata: {
  deletionTimestamp: string | undefined;
  finalizers: readonly string[];
}): Finding {
  const held = metadata.finalizers.length > 0 ? `; held by ${metadata.finalizers.join(", ")}` : "";
  return {
    state: "terminating",
    reason: "Terminating",
    message: `being deleted${held}`,
    since: metadata.deletionTimestamp,
  };
}

/** For an object whose own fields show that it is not ready: these say why. It fails if one of them does. */
export function explainedBy(finding: Finding, blockers: readonly Verdict[]): Finding {
  const fails = finding.state === "progressing" && blockers.some(leadsToFailure);
  return { ...finding, blockers, state: fails ? "failing" : finding.state };
}

/** For an object that is not ready only because these are not: if none of them can be judged, neither can it. */
export function blockedBy(blockers: readonly Verdict[], reason: string, message: string, details?: Details): Finding {
  const [first] = blockers;
  if (first && blockers.every(({ state }) => state === "unknown")) {
    return unknown(first.reason, first.message, { ...details, blockers });
  }
  const held = first && blockers.every(({ state }) => state === "suspended");
  return explainedBy((held ? suspended : progressing)(reason, message, details), blockers);
}

/** For an object that its counters or conditions call ready, and whose pods are not. */
export function overruledBy(blockers: readonly Verdict[], reason: string, message: string, details?: Details): Finding {
  // A pod that is unready is a fact. One that is absent may just not have come through its watch yet.
  const mayBeLag = blockers.every((blocker) => blocker.mayBeLag ?? blocker.state === "terminating");
  return blockedBy(blockers, reason, message, { ...details, overruled: true, mayBeLag });
}

function leadsToFailure(verdict: Verdict): boolean {
  return verdict.state === "failing" || worstCause(verdict).verdict.state === "failing";
}

/** The verdict on an object that should exist and was not found. Absence proves nothing of a kind that was left out. */
export function missing(view: View, kind: Kind, name: string, namespace: string, instead?: Partial<Finding>): Verdict {
  const ref = refTo(kind, name, namespace);
  const coverage = view.coverage(kind);
  if (coverage.state === "omitted") return verdictOn(ref, coverage.forbidden ? mayNotRead(kind) : notInDump(kind));
  if (coverage.state === "unserved") {
    const advice = `Install the operator that serves ${resourceName(kind)}`;
    return verdictOn(
      ref,
      failing("KindNotServed", `the cluster does not serve ${resourceName(kind)}`, { hint: { advice } }),
    );
  }
  const hint = { kubectl: [...(kind.namespaced ? ["-n", namespace] : []), "get", resourceName(kind)] };
  return verdictOn(ref, { ...progressing("NotFound", "does not exist", { hint }), fault: name, ...instead });
}

function mayNotRead(kind: Kind): Finding {
  return unknown("Forbidden", `Muster may not read ${resourceName(kind)}`, {
    hint: { kubectl: ["auth", "can-i", "watch", resourceName(kind), "-A"] },
  });
}

export function notInDump(kind: Kind): Finding {
  return unknown("NotInDump", `the dump holds no ${kind.kind}; dump ${resourceName(kind)} too`, {
    hint: { kubectl: ["get", resourceName(kind), ...(kind.namespaced ? ["-A"] : []), "-o", "yaml"] },
  });
}

/** For an object whose children would tell why it is not ready: if their kind was left out, it says so. */
export function unlessDumped(finding: Finding, children: Kind, view: View): Finding {
  if (view.coverage(children).state !== "omitted") return finding;
  const { message, hint } = notInDump(children);
  return { ...finding, message: `${finding.message}; ${message}`, hint };
}

/**
 * Set while the object's controller has not seen its newest spec; no other status field can be trusted then.
 * A manifest that never was in a cluster has no generation, and nothing to be behind.
 */
export function unobserved(object: {
  metadata: { generation: number | undefined };
  status: { observedGeneration: number | undefined };
}): Finding | undefined {
  const { generation } = object.metadata;
  const { observedGeneration } = object.status;
  if (generation === undefined || (observedGeneration ?? 0) >= generation) return undefined;
  const observed = observedGeneration ?? "nil";
  return progressing(
    "SpecNotProcessed",
    `spec not yet processed: generation=${generation}, observedGeneration=${observed}`,
  );
}

const mostWarnings = 10;

/** Children's warnings for their parent to repeat: each once, and no more than a person would read. */
export function gatherWarnings(
  from: readonly ({ readonly warnings?: readonly string[] | undefined } | undefined)[],
): string[] {
  const all = [...new Set(from.flatMap((child) => child?.warnings ?? []))];
  return all.length > mostWarnings ? [...all.slice(0, mostWarnings - 1), "and more"] : all;
}
