import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { FleetError, refKey } from "@muster/api/fleet";
import type { ClusterCauses, ClusterInfo, ClusterSummary, Fleet, PageUpdate, WatchEvent } from "@muster/api/fleet";
import { CauseFetcher } from "./causes.js";
import { Outbox } from "./outbox.js";
import { followStatuses } from "./statuses.js";

export interface Pace {
  /** Changes are gathered for this long. */
  readonly gatherMs: number;
  readonly heartbeatMs: number;
  /** The least time between two looks at the clusters, or at one cluster's causes. */
  readonly soonestMs: number;
  /** The most. Lesser causes and a cluster's labels can change without any status changing. */
  readonly latestMs: number;
}

const usualPace: Pace = { gatherMs: 200, heartbeatMs: 1000, soonestMs: 1000, latestMs: 20_000 };

/** The fleet, and then its changes. It fails as soon as it can no longer tell that what it has sent is current. */
export async function* pageUpdates(fleet: Fleet, outer: AbortSignal, pace = usualPace): AsyncGenerator<PageUpdate> {
  const ending = new AbortController();
  const signal = AbortSignal.any([outer, ending.signal]);
  setMaxListeners(0, signal);
  const follower = new Follower(fleet, signal, pace);
  const statuses = followStatuses(fleet, signal, pace.heartbeatMs, (event) => follower.onEvent(event));
  for (const task of [statuses, follower.followClusters()]) {
    task.catch((error: unknown) => ending.abort(error));
  }
  try {
    for (let spokeAt = -Infinity; ;) {
      await sleep(pace.gatherMs, undefined, { signal });
      follower.refreshCauses();
      const news = follower.outbox.take();
      if (news.length === 0 && performance.now() - spokeAt < pace.heartbeatMs) continue;
      spokeAt = performance.now();
      for (const piece of news.length > 0 ? news : [{}]) yield { now: Date.now(), ...piece };
    }
  } catch (error) {
    throw FleetError.from(signal.aborted ? signal.reason : error);
  } finally {
    ending.abort();
  }
}

/** When to look at something again. */
class Look {
  changed = true;
  #at = -Infinity;

  /** If it is due, it counts as taken. */
  take({ soonestMs, latestMs }: Pace): boolean {
    const now = performance.now();
    if (now - this.#at < (this.changed ? soonestMs : latestMs)) return false;
    this.#at = now;
    this.changed = false;
    return true;
  }
}

/** A cluster in which something is, or just was, not ready. */
interface Trouble {
  readonly notReady: Set<string>;
  readonly look: Look;
  /** A digest of the causes that were last sent. */
  sent?: string;
}

class Follower {
  readonly outbox = new Outbox();
  readonly #fleet: Fleet;
  readonly #signal: AbortSignal;
  readonly #pace: Pace;
  readonly #causes: CauseFetcher;
  readonly #troubles = new Map<string, Trouble>();
  readonly #atClusters = new Look();
  #clusters = new Map<string, ClusterSummary>();
  #hasStatuses = false;

  constructor(fleet: Fleet, signal: AbortSignal, pace: Pace) {
    this.#fleet = fleet;
    this.#signal = signal;
    this.#pace = pace;
    this.#causes = new CauseFetcher(fleet, signal, (causes) => this.#sendCauses(causes));
  }

  onEvent(event: WatchEvent): void {
    if (event.type === "synced") {
      this.#hasStatuses = true;
      this.#atClusters.changed = true;
      return;
    }
    const { statuses, removed } = this.outbox;
    const ref = event.type === "status" ? event.status.ref : event.ref;
    const key = refKey(ref);
    statuses.delete(key);
    removed.delete(key);
    if (event.type === "status") statuses.set(key, event.status);
    else removed.set(key, ref);
    this.#track(ref.cluster, key, event.type === "status" && !event.status.ready);
    if (this.#clusters.has(ref.cluster) !== (event.type === "status")) this.#atClusters.changed = true;
  }

  async followClusters(): Promise<never> {
    const signal = this.#signal;
    let pace = this.#pace;
    for (;;) {
      await sleep(this.#pace.gatherMs / 4, undefined, { signal });
      if (!this.#hasStatuses || !this.#atClusters.take(pace)) continue;
      const listed = await this.#fleet.listClusters({ signal });
      for (const { kinds } of listed) for (const kind of kinds) this.outbox.addAliases(kind);
      const before = this.#clusters;
      this.#clusters = new Map(listed.map((cluster) => [cluster.name, summaryOf(cluster)]));
      for (const [name, cluster] of this.#clusters) {
        if (isDeepStrictEqual(cluster, before.get(name))) continue;
        this.outbox.removedClusters.delete(name);
        this.outbox.clusters.set(name, cluster);
        const trouble = this.#troubles.get(name);
        if (trouble) trouble.look.changed = true;
      }
      for (const name of before.keys()) {
        if (this.#clusters.has(name)) continue;
        this.outbox.clusters.delete(name);
        this.outbox.removedClusters.add(name);
      }
      // From degraded to unreachable, say, is no news to a watch.
      const unsynced = listed.filter(({ state }) => state !== "synced");
      if (unsynced.some(({ name, state }) => state !== before.get(name)?.state)) this.#atClusters.changed = true;
      pace = unsynced.length > 0 ? { ...this.#pace, latestMs: this.#pace.latestMs / 4 } : this.#pace;
      this.outbox.markComplete();
    }
  }

  refreshCauses(): void {
    const due: string[] = [];
    for (const [cluster, { notReady, look }] of this.#troubles) {
      if (this.#causes.isBusy(cluster)) continue;
      const state = this.#clusters.get(cluster)?.state;
      if (notReady.size === 0) {
        this.#sendCauses({ cluster, causes: [] });
        this.#troubles.delete(cluster);
      } else if (state === "synced" || state === "degraded") {
        if (look.take(this.#pace)) due.push(cluster);
      } else if (state) {
        // That it cannot be seen is the cause.
        this.#sendCauses({ cluster, causes: [] });
      }
    }
    this.#causes.fetch(due);
  }

  #track(cluster: string, key: string, isNotReady: boolean): void {
    if (isNotReady && !this.#troubles.has(cluster)) {
      this.#troubles.set(cluster, { notReady: new Set(), look: new Look() });
    }
    const trouble = this.#troubles.get(cluster);
    if (!trouble) return;
    const wasNotReady = trouble.notReady.delete(key);
    if (isNotReady) trouble.notReady.add(key);
    if (isNotReady || wasNotReady) trouble.look.changed = true;
  }

  #sendCauses(causes: ClusterCauses): void {
    const trouble = this.#troubles.get(causes.cluster);
    const digest = createHash("sha256").update(JSON.stringify(causes)).digest("base64");
    if (!trouble || trouble.sent === digest) return;
    trouble.sent = digest;
    this.outbox.causes.set(causes.cluster, causes);
  }
}

function summaryOf({ name, state, message, takenAt, labels, server, lastContact }: ClusterInfo): ClusterSummary {
  // Not every dump says when it was taken, but nothing else is seen without ever having answered.
  const isDump = takenAt !== "" || (server + lastContact === "" && (state === "synced" || state === "degraded"));
  return { name, state, message, takenAt, labels, isDump, lastContact: state === "unreachable" ? lastContact : "" };
}
