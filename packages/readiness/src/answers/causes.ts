import { entry, keyOf, kindId } from "@muster/predicates";
import { formatHint, kubectl } from "../core/hints.js";
import { compareText, plural } from "../core/text.js";
import { compareFaults } from "../core/urgency.js";
import { compareCauses, isReady, isRootCause } from "../core/verdict.js";
import type { Located, ObjectRef, Quote, Verdict } from "../core/verdict.js";
import type { Cause, Fault, FleetCause, LogQuote, Ref } from "../results.js";
import { BlockedObjects } from "./blocked-objects.js";
import type { Victims } from "./blocked-objects.js";
import { listSharer } from "./blocker-lists.js";
import type { Blockers } from "./blocker-lists.js";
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
  return rootCauseFinder()(top);
}

/** Like `rootCausesOf`, for one object after another. It may leave out the causes that it has given before. */
export function rootCauseFinder(): (top: Verdict) => Located[] {
  const share = listSharer();
  const walked = new Set<Blockers>();
  return (top) => (isReady(top) ? [] : rootCausesBelow(top, share, walked));
}

function rootCausesBelow(top: Verdict, share: (list: Blockers) => Blockers, walked: Set<Blockers>): Located[] {
  const causes = new Map<string, Located>();
  const met: Blockers[] = [];
  // Level by level, since many pods may share one blocker, which is then visited once a level and not once a pod.
  for (let level = new Set([top]), depth = 0; level.size > 0; depth++) {
    const verdicts = [...level];
    for (const verdict of verdicts.filter(isRootCause)) {
      const seen = causes.get(idOf(verdict.ref));
      if (!seen || compareCauses({ verdict, depth }, seen) < 0) causes.set(idOf(verdict.ref), { verdict, depth });
    }
    const lists = [...new Set(verdicts.map(({ blockers }) => share(blockers)))].filter((list) => !walked.has(list));
    for (const list of lists) met.push(list);
    level = new Set(lists.flat());
  }
  for (const list of met) walked.add(list);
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
  readonly #blocked: BlockedObjects;
  /** By the object. Different owners may word its verdict differently. */
  readonly #causes = new Map<string, [Verdict, ...Verdict[]]>();
  readonly #refs = new Map<Victims, readonly Ref[]>();

  constructor(topLevel: Iterable<Verdict>, place: Place) {
    this.#place = place;
    this.#blocked = new BlockedObjects(topLevel);
    for (const [first, ...others] of groupAlike(this.#blocked.rootCauses, ({ ref }) => idOf(ref)))
      this.#causes.set(idOf(first.ref), [first, ...others]);
  }

  causesOf(target: Verdict): Cause[] {
    const { kind, name } = target.ref;
    const isTarget = (ref: Ref): boolean => ref.name === name && ref.kind === kind && idOf(ref) === idOf(target.ref);
    return groupAlike(rootCausesOf(target).map(({ verdict }) => verdict)).map((group) => ({
      ...faultOf(group, this.#place),
      alsoBlocks: this.#blockedBy(group).filter((ref) => !isTarget(ref)),
    }));
  }

  /** Every fault, worst first, and of equally bad ones first that which blocks most. */
  faults(): BlockingFault[] {
    const seenFrom = new Map<Verdict, Map<string, Verdict>>();
    const causes = [...this.#causes]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([id, [first, ...others]]) => {
        // As the first object that it blocks has it.
        const top = others.length > 0 ? this.#victimsOf(first).tops[0] : undefined;
        const byId = (of: Verdict): Map<string, Verdict> =>
          new Map(rootCausesOf(of).map(({ verdict }) => [idOf(verdict.ref), verdict]));
        return (top && entry(seenFrom, top, () => byId(top)).get(id)) ?? first;
      });
    return groupAlike(causes)
      .flatMap((group) => (group[0].genericFault ? this.#splitByVictim(group) : [group]))
      .map((group) => ({ ...faultOf(group, this.#place), blocks: this.#blockedBy(group) }))
      .sort(compareFaults);
  }

  /** Files each cause under whichever of the objects that it blocks is blocked by most of the group. */
  #splitByVictim(group: Group): Group[] {
    const alike = groupAlike(group, (cause) => this.#victimsOf(cause));
    const counts = new Map<Verdict, number>();
    for (const causes of alike)
      for (const top of this.#victimsOf(causes[0]).tops) counts.set(top, (counts.get(top) ?? 0) + causes.length);
    const mostBlockedFirst = (a: Verdict, b: Verdict): number =>
      (counts.get(b) ?? 0) - (counts.get(a) ?? 0) || compareText(idOf(a.ref), idOf(b.ref));
    const mostBlocked = new Map(
      alike.map(([cause]) => this.#victimsOf(cause)).map((some) => [some, some.tops.toSorted(mostBlockedFirst)[0]]),
    );
    return groupAlike(group, (cause) => mostBlocked.get(this.#victimsOf(cause)));
  }

  #victimsOf({ ref }: Verdict): Victims {
    return this.#blocked.union((this.#causes.get(idOf(ref)) ?? []).map((cause) => this.#blocked.victimsOf(cause)));
  }

  #blockedBy(group: Group): readonly Ref[] {
    const victims = this.#blocked.union(group.map((cause) => this.#victimsOf(cause)));
    return entry(this.#refs, victims, () =>
      victims.tops
        .map(({ ref }) => ({ ref, id: idOf(ref) }))
        .sort((a, b) => (a.id < b.id ? -1 : 1))
        .map(({ ref }) => refIn(this.#place, ref)),
    );
  }
}
