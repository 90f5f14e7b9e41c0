// Puts a release's status together from its members' statuses, by the rule that a cluster applies to its own.
import { findDestination, isJudgedByFleet, refKey, targetOfRef } from "@muster/api/fleet";
import type { Blocker, Ref, Release, Status } from "@muster/api/fleet";
import { absentMember, byMembers, compareCauses, destinationNotVisible } from "@muster/readiness/rules";
import { notReady, quoted, statusOf, unknown, verdictOn, worstCause } from "@muster/readiness/rules";
import type { Finding, Verdict } from "@muster/readiness/rules";
import type { Listed, MemberStatuses, Place } from "./member-statuses.js";

export type FleetRelease = Status & { readonly release: Release };

export interface Member {
  readonly status: Status;
  /** Its cluster has given no status, since it is absent or cannot be seen. */
  readonly isMissing: boolean;
  readonly onGpus: boolean;
  /** If it is such a release itself. */
  readonly assembled?: Assembled;
}

export interface Assembled {
  readonly status: FleetRelease;
  readonly members: readonly Member[];
  /** The members that keep it from being ready, worst first. */
  readonly blockers: readonly Member[];
}

/** One attempt, and what it has read. */
export class Assembly {
  /** Some of what it needs is still on its way, and counts as unseen. */
  isLoading: boolean;
  readonly result: Assembled;
  readonly versions = new Map<Listed, number>();
  readonly #statuses: MemberStatuses;
  readonly #clusters: MemberStatuses["clusters"];
  /** By `refKey`. Undefined while it is under way: a release may be among its own members' members. */
  readonly #nested = new Map<string, Assembled | undefined>();

  constructor(release: FleetRelease, statuses: MemberStatuses) {
    this.#statuses = statuses;
    this.#clusters = statuses.clusters;
    this.isLoading = !statuses.clusters;
    this.result = this.#assemble(release);
  }

  get isOutdated(): boolean {
    if (this.#clusters !== this.#statuses.clusters) return true;
    return [...this.versions].some(([listed, version]) => listed.version !== version);
  }

  #at(place: Place): Listed {
    const listed = this.#statuses.at(place);
    this.versions.set(listed, listed.version);
    this.isLoading ||= listed.state === "loading";
    return listed;
  }

  #assemble(given: FleetRelease): Assembled {
    const { ref, release } = given;
    const { destination, own } = release;
    const cluster = destination ? findDestination(this.#clusters ?? [], destination) : ref.cluster;
    if (cluster === undefined) {
      const named = quoted([destination?.server, destination?.name].find(Boolean));
      return unseen(given, `its destination ${named} is none of the clusters that Muster was given`);
    }
    this.#nested.set(refKey(ref), undefined);
    const topLevel = this.#at({ cluster });
    const members = release.members.flatMap(({ ifTopLevel, ...member }) =>
      this.#memberAt({ cluster, ...member }, ifTopLevel, topLevel),
    );
    const isCutOff = topLevel.state !== "complete" && members.every(({ status }) => status.state === "unknown");
    if (destination && isCutOff) return unseen(given, `Muster cannot see its destination, cluster ${cluster}`);

    const blockers = new Map<Verdict, Blocker>();
    const verdicts = new Map(members.map((member) => [verdictOf(member, blockers), member]));
    const finding = byMembers({ ...own, hint: undefined }, [...verdicts.keys()]);
    const worstFirst = notReady(finding.blockers ?? []).sort((a, b) => compareCauses(worstCause(a), worstCause(b)));
    return {
      status: statusFrom(given, finding, blockers),
      members,
      blockers: worstFirst.flatMap((verdict) => verdicts.get(verdict) ?? []),
    };
  }

  #memberAt(ref: Ref, ifTopLevel: boolean, topLevel: Listed): Member[] {
    const key = refKey(ref);
    const { cluster, kind, namespace } = targetOfRef(ref);
    const listed = ifTopLevel ? topLevel : this.#at({ cluster, kind, namespace });
    const status = listed.statuses.get(key);
    if (!status) {
      const finding =
        listed.state === "complete" ? absentMember : unknown("NotSynced", "Muster cannot see it just now");
      const missing = statusOf(verdictOn(ref, finding), { cluster });
      return ifTopLevel ? [] : [{ status: missing, isMissing: true, onGpus: false }];
    }
    if (!isJudgedByFleet(status)) {
      // A status does not tell, but what holds GPUs is top-level, and a release counts no other replicas if it has such.
      const holdsGpus = (one: Omit<Ref, "cluster">): boolean => topLevel.statuses.has(refKey({ ...one, cluster }));
      return [
        { status, isMissing: false, onGpus: holdsGpus(ref) || (status.release?.members.some(holdsGpus) ?? false) },
      ];
    }
    if (!this.#nested.has(key)) this.#nested.set(key, this.#assemble(status));
    const assembled = this.#nested.get(key);
    if (!assembled) return [];
    const onGpus = assembled.members.some((member) => member.onGpus);
    return [{ status: assembled.status, isMissing: false, onGpus, assembled }];
  }
}

function unseen(given: FleetRelease, message: string): Assembled {
  return { status: statusFrom(given, { ...destinationNotVisible, message }, new Map()), members: [], blockers: [] };
}

/** Verdicts know no clusters, so `blockers` is told which blocker each root cause stands for. */
function verdictOf({ status, onGpus }: Member, blockers: Map<Verdict, Blocker>): Verdict {
  const { ref, state, reason, message, since, warnings, serving, blocker } = status;
  const { waitsForCapacity } = blocker ?? {};
  const below =
    blocker && refKey(blocker.ref) !== refKey(ref)
      ? [verdictOn(blocker.ref, { state, reason: blocker.reason, message: blocker.message, waitsForCapacity, since })]
      : [];
  const verdict = verdictOn(ref, {
    state,
    reason,
    message,
    since,
    warnings,
    waitsForCapacity,
    blockers: below,
    serving: serving && { ...serving, old: 0, onGpus },
  });
  if (blocker) blockers.set(worstCause(verdict).verdict, blocker);
  return verdict;
}

function statusFrom(given: FleetRelease, finding: Finding, blockers: ReadonlyMap<Verdict, Blocker>): FleetRelease {
  const { ref, generation, release } = given;
  const verdict = verdictOn(ref, finding, generation);
  const blocker = blockers.get(worstCause(verdict).verdict);
  return { ...statusOf(verdict, ref), ...(blocker && { blocker }), release };
}

/** Once all that it needs has been listed. */
export async function assembleAll(releases: readonly FleetRelease[], statuses: MemberStatuses): Promise<Assembled[]> {
  let attempts = releases.map((release) => ({ release, assembly: new Assembly(release, statuses) }));
  while (attempts.some(({ assembly }) => assembly.isLoading)) {
    await statuses.changed();
    attempts = attempts.map((one) =>
      one.assembly.isOutdated ? { ...one, assembly: new Assembly(one.release, statuses) } : one,
    );
  }
  return attempts.map(({ assembly }) => assembly.result);
}
