import { FleetError } from "@muster/api/fleet";
import type { Filter, Ref, Status } from "@muster/api/fleet";
import { refKey } from "@muster/api/server";
import { nothingIn } from "./authority.js";
import type { Testimony } from "./authority.js";
import type { Peer, Peers } from "./peers.js";

/** One stream's picture of the fleet, from its first marker until it breaks. */
export interface Picture extends Testimony {
  unsynced: ReadonlySet<string>;
  readonly clusters: Map<string, Map<string, Status>>;
}

export interface FeedListener {
  /** The picture has come or gone, or its `unsynced` has changed. */
  onShift(): void;
  /** Without a status, the object is gone. */
  onObject(picture: Picture, ref: Ref, status: Status | undefined): void;
}

const firstDelayMs = 100;
const longestDelayMs = 2000;

/** Keeps a watch open on one replica. */
export class Feed {
  picture: Picture | undefined;
  /** Why there is no picture, or why it is empty. With neither, the first attempt is still under way. */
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
    for (let delayMs = firstDelayMs; !signal.aborted; delayMs = Math.min(2 * delayMs, longestDelayMs)) {
      let failure = await this.#follow();
      if (failure.code === "invalid-argument") failure = await this.#followWithoutKind();
      if (this.picture) delayMs = firstDelayMs;
      this.#shift(undefined, failure);
      await peers.pause(delayMs * (0.5 + Math.random() / 2), signal);
    }
  }

  /** Gives the reason why it ended. */
  async #follow(): Promise<FleetError> {
    const picture: Picture = { peer: this.#peer, unsynced: new Set(), clusters: new Map() };
    try {
      for await (const event of this.#peer.fleet.watchStatuses(this.#filter, { signal: this.#stopping.signal })) {
        if (event.type === "synced") {
          picture.unsynced = new Set(event.unsynced);
          this.#shift(picture, undefined);
          continue;
        }
        const [ref, status] = event.type === "status" ? [event.status.ref, event.status] : [event.ref, undefined];
        record(picture.clusters, ref, status);
        if (this.picture === picture) this.#listener.onObject(picture, ref, status);
      }
      return this.#peer.blame(ended());
    } catch (error) {
      return this.#peer.blame(error);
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
        this.#shift({ peer, unsynced: new Set(event.unsynced), clusters: new Map() }, failure);
      }
      return peer.blame(ended());
    } catch (error) {
      return peer.blame(error);
    }
  }

  #shift(picture: Picture | undefined, failure: FleetError | undefined): void {
    const isNews = picture !== undefined || this.picture !== undefined || this.failure === undefined;
    this.picture = picture;
    this.failure = failure;
    if (isNews && !this.#stopping.signal.aborted) this.#listener.onShift();
  }
}

export function record(clusters: Picture["clusters"], ref: Ref, status: Status | undefined): void {
  const rows = clusters.get(ref.cluster) ?? new Map<string, Status>();
  if (status) rows.set(refKey(ref), status);
  else rows.delete(refKey(ref));
  if (rows.size > 0) clusters.set(ref.cluster, rows);
  else clusters.delete(ref.cluster);
}

function ended(): FleetError {
  return new FleetError("unavailable", "it stopped reporting changes");
}
