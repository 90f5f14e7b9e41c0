import { compareRefs, FleetError } from "@muster/api/fleet";
import type { CallOptions, Filter, Ref, Status, WatchEvent } from "@muster/api/fleet";
import { abortError, asDisconnected, refKey } from "@muster/api/server";
import { EventQueue } from "../watches/event-queue.js";
import { sourceOf, isUnsynced, mentioned, refusalOf } from "./ownership.js";
import { Feed, record } from "./feed.js";
import type { FeedListener, Snapshot } from "./feed.js";
import type { Peer, Peers } from "./peers.js";

export async function* watchAcross(
  peers: Peers,
  filter: Filter,
  { signal }: CallOptions = {},
): AsyncIterable<WatchEvent> {
  const watch = new MergedWatch(peers, filter);
  // On abort, and not only in the `finally`: a reader that has stopped pulling would never get there.
  const abort = (): void => watch.end(signal?.aborted ? abortError(signal) : new FleetError("cancelled", "it ended"));
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  try {
    yield* watch.events;
  } finally {
    signal?.removeEventListener("abort", abort);
    abort();
  }
}

/** Where a cluster's statuses come from just now. */
interface Basis {
  readonly source: Snapshot | "unassigned";
  readonly unsynced: boolean;
}

/** Shows each cluster as the replica that runs it does. What the reader has not taken yet is merged per object. */
class MergedWatch implements FeedListener {
  readonly events = new EventQueue();
  readonly #peers: Peers;
  readonly #filter: Filter;
  readonly #feeds = new Map<Peer, Feed>();
  readonly #bases = new Map<string, Basis>();
  /** What the reader will believe once it has caught up. */
  readonly #shown: Snapshot["clusters"] = new Map();
  /** That of the latest marker. Undefined until every replica has had its first try. */
  #unsynced: string | undefined;

  constructor(peers: Peers, filter: Filter) {
    this.#peers = peers;
    this.#filter = filter;
    peers.listeners.add(this.#updateFeeds);
    this.#updateFeeds();
  }

  end(failure: FleetError): void {
    this.events.fail(failure);
    this.#peers.listeners.delete(this.#updateFeeds);
    for (const feed of this.#feeds.values()) feed.stop();
  }

  onObject(snapshot: Snapshot, ref: Ref, status: Status | undefined): void {
    if (this.#unsynced === undefined) return;
    const source = this.#bases.get(ref.cluster)?.source;
    if (source === snapshot) this.#show(ref, status);
    else if (source === undefined && !snapshot.unsynced.has(ref.cluster)) this.onSyncChange();
  }

  onSyncChange(): void {
    if (this.#unsynced === undefined && !this.#mayBegin()) return;
    const { owners } = this.#peers;
    const snapshots = [...this.#feeds.values()].flatMap(({ snapshot }) => snapshot ?? []);
    // With no replica to ask, the selection stays as it was.
    const hasNoReplica = snapshots.length === 0 && this.#bases.size > 0;
    const clusters = [
      ...new Set([...this.#bases.keys(), ...(hasNoReplica ? [] : mentioned(owners, snapshots))]),
    ].sort();
    for (const cluster of clusters)
      this.#rebase(cluster, sourceOf(cluster, owners.get(cluster), snapshots, this.#filter));

    const unsynced = clusters.filter((cluster) => this.#bases.get(cluster)?.unsynced);
    if (JSON.stringify(unsynced) === this.#unsynced) return;
    this.#unsynced = JSON.stringify(unsynced);
    this.events.mark({ type: "synced", unsynced });
  }

  /** A replica is followed for as long as it is there, also after it has handed the named clusters over. */
  readonly #updateFeeds = (): void => {
    const present = new Set(this.#peers.all);
    for (const [peer, feed] of this.#feeds) {
      if (present.has(peer)) continue;
      feed.stop();
      this.#feeds.delete(peer);
    }
    for (const peer of this.#peers.concerned(this.#filter.clusters)) {
      if (!this.#feeds.has(peer)) this.#feeds.set(peer, new Feed(this.#peers, peer, this.#filter, this));
    }
    this.onSyncChange();
  };

  #mayBegin(): boolean {
    const feeds = [...this.#feeds.values()];
    if (feeds.some(({ snapshot, failure }) => !snapshot && !failure)) return false;
    const failures = feeds.flatMap(({ failure }) => failure ?? []);
    if (failures.length < feeds.length) return true;
    const refusal = refusalOf(failures, this.#peers.areClaimed(this.#filter.clusters));
    if (refusal) this.end(refusal);
    return !refusal;
  }

  #rebase(cluster: string, source: Basis["source"] | undefined): void {
    const earlier = this.#bases.get(cluster);
    const unsynced = isUnsynced(cluster, source);
    if (earlier?.source === source && (earlier?.unsynced ?? false) === unsynced) return;
    if (source) this.#bases.set(cluster, { source, unsynced });
    else this.#bases.delete(cluster);

    const rows = typeof source === "object" ? source.clusters.get(cluster) : undefined;
    for (const [key, status] of [...(this.#shown.get(cluster) ?? [])]) {
      if (rows?.has(key)) continue;
      // Only a replica that has the cluster in sync can tell that an object is gone.
      if (!unsynced) this.#show(status.ref, undefined);
      else if (status.state !== "unknown") this.#show(status.ref, asDisconnected(status, this.#whyUnseen(cluster)));
    }
    for (const status of [...(rows?.values() ?? [])].sort((a, b) => compareRefs(a.ref, b.ref)))
      this.#show(status.ref, status);
  }

  #whyUnseen(cluster: string): FleetError {
    const owner = this.#peers.owners.get(cluster);
    return (
      (owner && this.#feeds.get(owner)?.failure) ?? new FleetError("unavailable", "its cluster is changing replicas")
    );
  }

  #show(ref: Ref, status: Status | undefined): void {
    const key = refKey(ref);
    if (this.#shown.get(ref.cluster)?.get(key) === status) return;
    record(this.#shown, ref, status);
    this.events.put(key, status ? { type: "status", status } : { type: "removed", ref });
  }
}
