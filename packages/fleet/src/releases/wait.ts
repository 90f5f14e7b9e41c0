import { setTimeout as sleep } from "node:timers/promises";
import { FleetError, isJudgedByFleet, refKey, targetOfRef } from "@muster/api/fleet";
import type { Fleet, Status, WaitOptions } from "@muster/api/fleet";
import { deepEqual } from "@muster/predicates";
import type { Assembled, FleetRelease, Member } from "./assemble.js";
import type { Reach } from "./member-statuses.js";
import { assembling } from "./watch.js";

type Options = WaitOptions & { readonly signal: AbortSignal };

/** Catching up takes a second or two. A caller is told of it only if it takes much longer. */
const slowCatchUpMs = 5000;
const retryMs = 1000;

/**
 * Goes on from the first status of a release that the fleet judges, whose generation has been confirmed. Clusters are
 * not in step with each other, so once it is ready, each member is confirmed by a wait in its own cluster.
 */
export async function* waitForRelease(
  { ref, generation }: FleetRelease,
  fleet: Fleet,
  reach: Reach,
  options: Options,
): AsyncGenerator<Status, void, undefined> {
  const { cluster, ...address } = targetOfRef(ref);
  const events = assembling(fleet.watchStatuses({ clusters: [cluster], ...address }, options), reach, options);
  const slow = Symbol();
  let next = events.next();
  let told: Status | undefined;
  let confirming: Confirming | undefined;
  let notice: Promise<typeof slow> | undefined;
  try {
    for (;;) {
      const step = await Promise.race([next, ...(confirming ? [confirming.done] : []), ...(notice ? [notice] : [])]);
      if (step === slow) {
        notice = undefined;
        if (confirming) yield (told = catchingUp(confirming.status));
        continue;
      }
      if ("status" in step) {
        yield step.status;
        return;
      }
      if (step.done) throw new FleetError("unavailable", "the fleet stopped reporting before the release was ready");
      next = events.next();
      // It may fail while the caller is busy with a status, or after the last.
      next.catch(() => undefined);
      const event = step.value;
      if (event.type === "removed") throw new FleetError("not-found", `${ref.kind}/${ref.name} has been deleted`);
      if (event.type === "synced") continue;

      const status = event.type === "status" ? event.status : event.assembled.status;
      if (status.generation < generation && status.ready) continue;
      if (confirming && event.type === "assembled" && status.ready && confirming.holdsFor(event.assembled)) continue;
      confirming?.stop();
      confirming = notice = undefined;
      if (!status.ready) {
        if (!deepEqual(status, told)) yield (told = status);
        continue;
      }
      // It may have become a release that its own cluster can judge.
      const self = { status, isMissing: false, onGpus: false };
      confirming = new Confirming(event.type === "assembled" ? event.assembled : self, reach, options);
      notice = sleep(slowCatchUpMs, slow, { ref: false });
    }
  } finally {
    confirming?.stop();
  }
}

function catchingUp({ ref, generation, warnings }: Status): Status {
  const verdict = { state: "progressing", reason: "CatchingUp", ready: false } as const;
  return {
    ref,
    ...verdict,
    message: "waits for Muster's watches to catch up",
    drift: false,
    generation,
    since: "",
    warnings,
  };
}

class Confirming {
  status: Status;
  /** Never resolves once it has been stopped. */
  readonly done: Promise<this>;
  readonly #key: string;
  readonly #stop = new AbortController();

  constructor(ready: Assembled | Member, reach: Reach, options: Options) {
    const members = "members" in ready ? readyMembersOf(ready) : [ready];
    this.status = ready.status;
    this.#key = keyOf(ready.status, members);
    const within = { ...options, minGeneration: undefined, signal: this.#stop.signal };
    this.done = Promise.all(members.map((member) => confirm(member, reach, within))).then(
      () => this,
      () => new Promise<never>(() => undefined),
    );
  }

  /** Argo CD rewrites a status all the time. Only a new revision or other members call for a new start. */
  holdsFor(ready: Assembled): boolean {
    if (keyOf(ready.status, readyMembersOf(ready)) !== this.#key) return false;
    this.status = ready.status;
    return true;
  }

  stop(): void {
    this.#stop.abort();
  }
}

/** At any depth. The others of a ready release only warn. */
function readyMembersOf({ members }: Assembled): Member[] {
  const all = new Set(members.filter(({ status }) => status.ready));
  for (const { assembled } of all)
    for (const member of assembled?.members ?? []) if (member.status.ready) all.add(member);
  return [...all];
}

function keyOf(release: Status, members: readonly Member[]): string {
  return JSON.stringify(
    [release, ...members.map(({ status }) => status)].map((one) => [refKey(one.ref), one.release?.own.message]),
  );
}

/** Rejects only when aborted. Whatever else goes wrong shows in the watch as well. */
async function confirm({ status: seen }: Member, reach: Reach, options: Options): Promise<void> {
  const { ref, release } = seen;
  for (;;) {
    try {
      const fleet = await reach.fleetOf(ref.cluster);
      for await (const status of fleet.waitReady(targetOfRef(ref), options)) {
        // Such a release's members are confirmed beside it, so only its own words need be current.
        if (isJudgedByFleet(status) ? status.release.own.message === release?.own.message : status.ready) return;
      }
    } catch {
      options.signal.throwIfAborted();
    }
    await sleep(retryMs, undefined, { signal: options.signal });
  }
}
