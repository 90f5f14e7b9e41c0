import { apiVersionOf } from "@muster/predicates";
import type { Identity, Resource } from "@muster/predicates";
import type { LogQuote, Mention, Release, State } from "../results.js";
import type { Replicas } from "./serving.js";
import { longList } from "./long-lists.js";
import { urgency } from "./urgency.js";

export type { State };

export interface ObjectRef {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

/** What to do next. Arguments stay apart until the very end, so that they are quoted once and in one place. */
export type Hint = { readonly kubectl: readonly string[] } | { readonly advice: string };

/** Where the time goes while something is not ready. */
export type Phase = "queued" | "scheduling" | "pulling" | "starting" | "other";

/** Names a container's log. Without a container, it is the one at fault, or else the first. */
export interface LogSource {
  readonly namespace: string;
  readonly pod: string;
  readonly container?: string | undefined;
}

export type Quote = Omit<LogQuote, "pod"> & { readonly pod?: ObjectRef };

/** What a rule says of its object. */
export interface Finding {
  readonly state: State;
  /** Stable CamelCase. Numbers and names go in the message. */
  readonly reason: string;
  /** Without the object's own name, and without durations, which would change it by the second. */
  readonly message: string;
  /** When the state began, if the objects tell. */
  readonly since?: string | undefined;
  /** By default, `kubectl describe`. */
  readonly hint?: Hint | undefined;
  /** Worth knowing, but with no bearing on the state. */
  readonly warnings?: readonly string[] | undefined;
  /**
   * What it waits for. An object that is not ready and has no blockers is a root cause.
   * A ready object may list what it can do without, such as pods beyond its minimum.
   */
  readonly blockers?: readonly Verdict[] | undefined;
  /** A root cause in its own right, beside its blockers. */
  readonly atFault?: boolean | undefined;
  /** Nothing is broken, and waiting can help: GPUs or quota may come free. Such a cause is `progressing`. */
  readonly waitsForCapacity?: boolean | undefined;
  /** The same for all objects that have this fault, where their messages differ, say by the node's name. */
  readonly fault?: string | undefined;
  /** Unrelated faults read the same, as `exit 1` does. It takes a top-level object in common to call two of them one. */
  readonly genericFault?: boolean | undefined;
  /** What it cannot get, and others may lack too, such as `Secret/hf-token`. All that lack it share one alert. */
  readonly lacks?: string | undefined;
  /** Whether the object's own status claims that it is ready. Left out if it claims nothing. */
  readonly claimsReady?: boolean | undefined;
  /** For a workload. */
  readonly serving?: Replicas | undefined;
  /** For a release: what it was judged from. */
  readonly release?: (Omit<Release, "own"> & { readonly own: Finding }) | undefined;
  /** Its own counters and conditions pass, and only its pods say that it is not ready. */
  readonly overruled?: boolean | undefined;
  /** It may only be that one watch is ahead of another. A watcher reports it once it has lasted a few seconds. */
  readonly mayBeLag?: boolean | undefined;
  /** For an unready pod: the node that its message names. */
  readonly node?: string | undefined;
  /** For an unready pod, or what waits in a queue in its stead: how far it has come, whatever holds it up. */
  readonly phase?: Phase | undefined;
  /**
   * What its texts take from other namespaces, to hide from those who may not see them. Whatever the rule has read
   * through the view is added by itself. Only a name that comes from elsewhere, such as a setting, has to be listed.
   */
  readonly mentions?: readonly Mention[] | undefined;
  /** The log to quote if this is a root cause, as that of the operand that speaks for a node. A pod's is its own. */
  readonly logOf?: LogSource | undefined;
  /** No rule sets these three. They are added to a copy of the verdict, for one answer. */
  readonly log?: Quote | undefined;
  readonly victimLogs?: readonly Quote[] | undefined;
  readonly logNote?: string | undefined;
  /** The group that its owner's tally counts it in. By default, the state. */
  readonly group?: string | undefined;
}

/** A finding with its object. It holds its blockers' verdicts, so it is the whole proof, down to the root causes. */
export interface Verdict extends Finding {
  readonly ref: ObjectRef;
  readonly generation: number;
  /** The object's own status says the opposite. */
  readonly drift: boolean;
  readonly since: string;
  readonly warnings: readonly string[];
  readonly blockers: readonly Verdict[];
  /** The worst root cause below it, and how many steps down. Absent if that is the object itself. */
  readonly worst?: Located | undefined;
}

export interface Located {
  readonly verdict: Verdict;
  readonly depth: number;
}

const none: readonly never[] = [];

/** In an outage many verdicts share one long list of blockers. */
const worstOfLists = new WeakMap<readonly Verdict[], Located | undefined>();

function rememberedWorstOf(blockers: readonly Verdict[]): Located | undefined {
  if (!worstOfLists.has(blockers)) worstOfLists.set(blockers, worstOf(blockers));
  return worstOfLists.get(blockers);
}

function worstOf(blockers: readonly Verdict[]): Located | undefined {
  let worst: Located | undefined;
  for (const blocker of blockers) {
    const { verdict, depth } = worstCause(blocker);
    if (!worst || compareCauses({ verdict, depth: depth + 1 }, worst) < 0) worst = { verdict, depth: depth + 1 };
  }
  return worst;
}

export function verdictOn(ref: ObjectRef, finding: Finding, generation = 0): Verdict {
  const { blockers = none, warnings = none } = finding;
  let worst = blockers.length < longList ? worstOf(blockers) : rememberedWorstOf(blockers);
  if (worst && finding.atFault && urgency(finding) < urgency(worst.verdict)) worst = undefined;
  const since = finding.since ?? (finding.state === "ready" ? undefined : worst?.verdict.since) ?? "";
  const drift = finding.state !== "unknown" && finding.claimsReady === !isReady(finding);
  const { state, reason, message, group } = finding;
  // There is one for every pod. Made by spreading the finding, it would be larger and take ten times as long.
  const verdict = { state, reason, message, group, ref, generation, drift, since, blockers, warnings, worst };
  for (const key in finding) if (!(key in verdict)) Object.assign(verdict, { [key]: finding[key as keyof Finding] });
  return verdict;
}

/** The same object as its owner's rule sees it, which may be stricter than its own. */
export function restate(verdict: Verdict, finding: Finding): Verdict {
  const { ref, generation, drift, warnings, phase, node, serving } = verdict;
  // Drift is between the object's own status and its own rule, whatever the owner makes of it.
  return {
    ...verdictOn(ref, { warnings, ...(phase && { phase, node }), ...(serving && { serving }), ...finding }, generation),
    drift,
  };
}

/** Ends the name of a group whose members have warnings, so that an owner finds those without a look at the rest. */
export const withWarnings = " with warnings";

export function tallyGroupOf({ group, state, warnings }: Verdict): string {
  return group === undefined ? state : warnings.length > 0 ? group + withWarnings : group;
}

export function isReady({ state }: Finding): boolean {
  return state === "ready";
}

export function notReady(verdicts: readonly (Verdict | undefined)[]): Verdict[] {
  return verdicts.filter((verdict): verdict is Verdict => verdict !== undefined && !isReady(verdict));
}

export function isRootCause(verdict: Verdict): boolean {
  return !isReady(verdict) && (verdict.blockers.length === 0 || verdict.atFault === true);
}

export function worstCause(verdict: Verdict): Located {
  return verdict.worst ?? { verdict, depth: 0 };
}

/** That of the first verdict that has one, on the way down to the worst cause. */
export function phaseOf(verdict: Verdict): Phase {
  const cause = verdict.worst?.verdict;
  for (
    let step: Verdict | undefined = verdict;
    step;
    step = step.blockers.find((one) => worstCause(one).verdict === cause)
  ) {
    if (step.phase) return step.phase;
  }
  return "other";
}

/** What is broken comes before what lacks capacity, and that before what is merely slow. Within each, deepest first. */
export function compareCauses(a: Located, b: Located): number {
  return urgency(a.verdict) - urgency(b.verdict) || b.depth - a.depth;
}

export function refOf({ apiVersion, kind, metadata: { namespace, name } }: Identity): ObjectRef {
  return { apiVersion, kind, namespace, name };
}

/** Names an object that need not exist. */
export function refTo(resource: Resource, name: string, namespace: string): ObjectRef {
  return {
    apiVersion: apiVersionOf(resource),
    kind: resource.kind,
    namespace: resource.namespaced ? namespace : "",
    name,
  };
}
