import { entry, keyOf, kindId } from "@muster/predicates";
import { formatHint, kubectl } from "../core/hints.js";
import { compareText, plural } from "../core/text.js";
import { compareCauses, isReady, isRootCause, urgency } from "../core/verdict.js";
import type { Located, ObjectRef, Quote, Verdict } from "../core/verdict.js";
import type { Cause, Fault, FleetCause, LogQuote, Ref } from "../results.js";
import { blockerOf, refIn } from "./status.js";
import type { Place } from "./status.js";

export type BlockingFault = FleetCause;

const mostAlike = 100;

export function idOf(ref: ObjectRef): string {
  return `${kindId(ref)}/${keyOf(ref)}`;
}

/** Equal for root causes that a person would call the same fault. */
export function signatureOf({ ref, state, reason, fault, message }: Verdict): string {
  return JSON.stringify([ref.kind, ref.namespace, state, reason, fault ?? message]);
}

/** Each root cause once, with its greatest distance from the top, worst first. */
export function rootCausesOf(top: Verdict): Located[] {
  if (isReady(top)) return [];
  const causes = new Map<string, Located>();
  // Level by level, since many pods may share one blocker, which is then visited once a level and not once a pod.
  for (let level = new Set([top]), depth = 0; level.size > 0; depth++) {
    const verdicts = [...level];
    for (const verdict of verdicts.filter(isRootCause)) {
      const seen = causes.get(idOf(verdict.ref));
      if (!seen || compareCauses({ verdict, depth }, seen) < 0) causes.set(idOf(verdict.ref), { verdict, depth });
    }
    level = new Set(verdicts.flatMap(({ blockers }) => blockers));
  }
  return [...causes.values()].sort(compareCauses);
}

type Group = readonly [Verdict, ...Verdict[]];

export function groupAlike(causes: Iterable<Verdict>, likenessOf: (cause: Verdict) => unknown = signatureOf): Group[] {
  const groups = new Map<unknown, [Verdict, ...Verdict[]]>();
  for (const cause of causes) {
    const group = groups.get(likenessOf(cause));
    if (group) group.push(cause);
    else groups.set(likenessOf(cause), [cause]);
  }
  return [...groups.values()];
}

/** The first one's message, made to stand for all: it must not put them all on its own node. */
export function messageOf([first, ...others]: Group): string {
  const { message, node } = first;
  const more = new Set(others.flatMap((other) => (other.node === node ? [] : (other.node ?? [])))).size;
  const named = ` on ${node ?? ""}`;
  const at = Math.max(message.lastIndexOf(named), message.lastIndexOf(`(on ${node ?? ""})`));
  if (node === undefined || more === 0) return message;
  if (at < 0) return `${message}; likewise on ${plural(more, "other node")}`;
  const end = at + named.length;
  return `${message.slice(0, end)} and ${plural(more, "other node")}${message.slice(end)}`;
}

function faultOf(group: Group, place: Place): Fault {
  const first = group.find(({ log }) => log) ?? group[0];
  const others = group.filter((cause) => cause !== first);
  const { log, logNote } = first;
  const victims = new Map(group.flatMap(({ victimLogs = [] }) => victimLogs).map((one) => [one.pod, one]));
  return {
    ...blockerOf(first, place),
    message: messageOf([first, ...others]),
    state: first.state,
    hint: formatHint(first.hint ?? kubectl("describe", first.ref), place.context),
    count: 1 + others.length,
    alike: others.slice(0, mostAlike).map(({ ref }) => refIn(place, ref)),
    ...(log && { log: quoteIn(place, log) }),
    ...(victims.size > 0 && { victimLogs: [...victims.values()].map((one) => quoteIn(place, one)) }),
    ...(logNote !== undefined && { logNote }),
  };
}

function quoteIn(place: Place, { pod, ...log }: Quote): LogQuote {
  return pod ? { ...log, pod: refIn(place, pod) } : log;
}

/** Which top-level objects each root cause blocks. Built on request, since no verdict should have to know. */
export class CauseIndex {
  readonly #place: Place;
  readonly #causes = new Map<string, { readonly verdict: Verdict; readonly blocked: ObjectRef[] }>();

  constructor(topLevel: Iterable<Verdict>, place: Place) {
    this.#place = place;
    for (const top of topLevel) {
      for (const { verdict } of rootCausesOf(top)) {
        entry(this.#causes, idOf(verdict.ref), () => ({ verdict, blocked: [] })).blocked.push(top.ref);
      }
    }
  }

  causesOf(target: Verdict): Cause[] {
    return groupAlike(rootCausesOf(target).map(({ verdict }) => verdict)).map((group) => ({
      ...faultOf(group, this.#place),
      alsoBlocks: this.#blockedBy(group).filter((ref) => idOf(ref) !== idOf(target.ref)),
    }));
  }

  /** Every fault, worst first, and of equally bad ones first that which blocks most. */
  faults(): BlockingFault[] {
    const causes = [...this.#causes].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, { verdict }]) => verdict);
    return groupAlike(causes)
      .flatMap((group) => (group[0].vague ? this.#splitByVictim(group) : [group]))
      .map((group) => ({ ...faultOf(group, this.#place), blocks: this.#blockedBy(group) }))
      .sort(compareFaults);
  }

  /** Files each cause under whichever of the objects that it blocks is blocked by most of the group. */
  #splitByVictim(group: Group): Group[] {
    const counts = new Map<ObjectRef, number>();
    for (const top of group.flatMap((cause) => this.#victimsOf(cause))) counts.set(top, (counts.get(top) ?? 0) + 1);
    const mostBlockedFirst = (a: ObjectRef, b: ObjectRef): number =>
      (counts.get(b) ?? 0) - (counts.get(a) ?? 0) || compareText(idOf(a), idOf(b));
    return groupAlike(group, (cause) => this.#victimsOf(cause).toSorted(mostBlockedFirst)[0]);
  }

  #victimsOf({ ref }: Verdict): readonly ObjectRef[] {
    return this.#causes.get(idOf(ref))?.blocked ?? [];
  }

  #blockedBy(group: Group): Ref[] {
    const blocked = new Set(group.flatMap((cause) => this.#victimsOf(cause)));
    return [...blocked].sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1)).map((ref) => refIn(this.#place, ref));
  }
}

export function compareFaults(a: BlockingFault, b: BlockingFault): number {
  return urgency(a) - urgency(b) || b.blocks.length - a.blocks.length;
}
