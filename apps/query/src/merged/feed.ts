import { createBackoff } from "@muster/api/backoff";
import { FleetError } from "@muster/api/fleet";
import type { Filter, Ref, Status } from "@muster/api/fleet";
import { refKey } from "@muster/api/server";
import { nothingIn } from "./ownership.js";
import type { Report } from "./ownership.js";
import type { Peer, Peers } from "./peers.js";

/** One stream's snapshot of the fleet, from its first marker until it breaks. */
export interface Snapshot extends Report {
  unsynced: ReadonlySet<string>;
  readonly clusters: Map<string, Map<string, Status>>;
}

export interface FeedListener {
  /** The snapshot has come or gone, or its `unsynced` has changed. */
  onSyncChange(): void;
  /** Without a status, the object is gone. */
  onObject(snapshot: Snapshot, ref: Ref, status: Status | undefined): void;
}

const retryDelay = { firstMs: 100, longestMs: 2000 };

/** Keeps a watch open on one replica. */
export class Feed {
  snapshot: Snapshot | undefined;
  /** Why there is no snapshot, or why it is empty. With neither, the first attempt is still under way. */
  failure: FleetError | undefined;
  readonly #peer: Peer;
  readonly #filter: Filter;
  readonly #listener: FeedListener;
  readonly #stopping = new AbortController();

  constructor(peers: Peers, peer: Peer, filter: Filter, listener: FeedListener) {
    this.#peer = peer;
    this.#filter = filter;
    this.#listener = listener;
    // Not at once: it could fail, and tell the listener, before that has got hold of it.
    queueMicrotask(() => void this.#run(peers));
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #run(peers: Peers): Promise<void> {
    const { signal } = this.#stopping;
    const backoff = createBackoff(retryDelay);
    while (!signal.aborted) {
      let failure = await this.#follow();
      if (failure.code === "invalid-argument") failure = await this.#followWithoutKind();
      if (this.snapshot) backoff.reset();
      this.#setSnapshot(undefined, failure);
      await peers.pause(backoff.next(), signal);
    }
  }

  /** Gives the reason why it ended. */
  async #follow(): Promise<FleetError> {
    const snapshot: Snapshot = { peer: this.#peer, unsynced: new Set(), clusters: new Map() };
    try {
      for await (const event of this.#peer.fleet.watchStatuses(this.#filter, { signal: this.#stopping.signal })) {
        if (event.type === "synced") {
          snapshot.unsynced = new Set(event.unsynced);
          this.#setSnapshot(snapshot, undefined);
          continue;
        }
        const [ref, status] = event.type === "status" ? [event.status.ref, event.status] : [event.ref, undefined];
        record(snapshot.clusters, ref, status);
        if (this.snapshot === snapshot) this.#listener.onObject(snapshot, ref, status);
      }
      return this.#peer.errorFor(ended());
    } catch (error) {
      return this.#peer.errorFor(error);
    }
  }

  /** Its clusters may just lack the kind. Whenever one comes into sync the real watch is tried again. */
  async #followWithoutKind(): Promise<FleetError> {
    const peer = this.#peer;
    try {
      for await (const event of peer.fleet.watchStatuses(nothingIn(this.#filter), { signal: this.#stopping.signal })) {
        if (event.type !== "synced") continue;
        const failure = await this.#follow();
        if (failure.code !== "invalid-argument") return failure;
        this.#setSnapshot({ peer, unsynced: new Set(event.unsynced), clusters: new Map() }, failure);
      }
      return peer.errorFor(ended());
    } catch (error) {
      return peer.errorFor(error);
    }
  }

  #setSnapshot(snapshot: Snapshot | undefined, failure: FleetError | undefined): void {
    const isNews = snapshot !== undefined || this.snapshot !== undefined || this.failure === undefined;
    this.snapshot = snapshot;
    this.failure = failure;
    if (isNews && !this.#stopping.signal.aborted) this.#listener.onSyncChange();
  }
}

export function record(clusters: Snapshot["clusters"], ref: Ref, status: Status | undefined): void {
  const rows = clusters.get(ref.cluster) ?? new Map<string, Status>();
  if (status) rows.set(refKey(ref), status);
  else rows.delete(refKey(ref));
  if (rows.size > 0) clusters.set(ref.cluster, rows);
  else clusters.delete(ref.cluster);
}

function ended(): FleetError {
  return new FleetError("unavailable", "it stopped reporting changes");
}
