import { FleetError } from "@muster/api/fleet";
import type { Ref, Status, Target, WaitOptions } from "@muster/api/fleet";
import { abortError, resumingWait } from "@muster/api/server";
import type { Peer, Peers } from "./peers.js";
import { locate, ownerOf } from "./route.js";

const retryMs = 500;

/** Follows the object from one replica to the next. At its start it gives a hand-over `patienceMs` to end. */
export async function* waitAcross(
  peers: Peers,
  target: Target,
  patienceMs: number,
  options: WaitOptions = {},
): AsyncIterable<Status> {
  const { signal } = options;
  const open = (object: Target): AsyncIterable<Status> => waitAtOwner(peers, object, options);
  const giveUpAt = performance.now() + patienceMs;
  for (;;) {
    try {
      yield* resumingWait(open, target, (ms) => peers.pause(ms, signal));
      return;
    } catch (error) {
      if (signal?.aborted) throw abortError(signal);
      if (FleetError.from(error).code !== "unavailable" || performance.now() >= giveUpAt) throw error;
      await peers.pause(retryMs, signal);
    }
  }
}

/** Fails as `unavailable` when the cluster changes hands, since its old replica would stay silent for ever. */
async function* waitAtOwner(peers: Peers, target: Target, options: WaitOptions): AsyncIterable<Status> {
  const { signal } = options;
  const located = await locate(peers, target, options, () => justCreated(peers, target, options));
  const owner = await ownerOf(peers, located.cluster, options);
  const call = new AbortController();
  function review(): void {
    if (signal?.aborted || peers.owners.get(located.cluster) !== owner) {
      peers.listeners.delete(review);
      call.abort(new FleetError("unavailable", `it has handed cluster ${located.cluster} over`));
    }
  }
  peers.listeners.add(review);
  signal?.addEventListener("abort", review);
  try {
    review();
    yield* owner.fleet.waitReady(located, { ...options, signal: call.signal });
  } catch (error) {
    throw signal?.aborted ? abortError(signal) : owner.errorFor(error);
  } finally {
    peers.listeners.delete(review);
    signal?.removeEventListener("abort", review);
  }
}

/** A replica's own wait looks past its cache, and so finds what has only just been applied. */
async function justCreated(peers: Peers, target: Target, options: WaitOptions): Promise<Ref[]> {
  async function foundBy(peer: Peer): Promise<Ref[]> {
    for await (const { ref } of peer.fleet.waitReady(target, options)) {
      return peers.owners.get(ref.cluster) === peer ? [ref] : [];
    }
    return [];
  }
  const found = await Promise.all(peers.all.map((peer) => foundBy(peer).catch(() => [])));
  return found.flat();
}
