import { setImmediate } from "node:timers/promises";
import { FleetError } from "@muster/api/fleet";
import type { CallOptions, Filter, Fleet, WatchEvent } from "@muster/api/fleet";
import { abortError } from "@muster/api/server";
import { checkForPause, onPause } from "@muster/kube/pause";
import { limits } from "../limits.js";
import { EventQueue } from "./event-queue.js";
import { SharedWatch } from "./shared-watch.js";

export interface WatchOptions extends CallOptions {
  /** Whom the watch counts against. */
  readonly caller?: string;
}

/** Events handed to readers between two turns of the event loop. */
const deliveriesPerTurn = 5000;

/**
 * The same fleet, but equal watches are one watch of it, and all watches together hold at most `limit` objects.
 * Past that the caller who holds most loses watches, the largest first, and the others notice nothing.
 */
export function shareWatches(fleet: Fleet, limit: number = limits.watchedObjects): Fleet {
  const watches = new Set<SharedWatch>();
  /** Those that take new readers, by key. */
  const joinable = new Map<string, SharedWatch>();
  let total = 0;
  let deliveries = 0;
  let nextTurn: Promise<void> | undefined;

  function change(watch: SharedWatch, how: () => void): void {
    const before = watch.weight;
    how();
    total += watch.weight - before;
  }

  function end(watch: SharedWatch, reader: EventQueue, failure: FleetError): void {
    if (!watch.readers.has(reader)) return;
    reader.fail(failure);
    change(watch, () => watch.readers.delete(reader));
    if (watch.readers.size > 0) return;
    watches.delete(watch);
    closeToNewReaders(watch);
    watch.stopping.abort();
  }

  function closeToNewReaders(watch: SharedWatch): void {
    if (joinable.get(watch.key) === watch) joinable.delete(watch.key);
  }

  function keepWithinLimit(): void {
    while (total > limit) {
      const excess = excessOf(watches);
      if (!excess) return;
      const message = `open watches may follow ${limit} objects in all, and this caller's follow the most; narrow the filter, or open fewer`;
      end(excess.watch, excess.reader, new FleetError("resource-exhausted", message));
    }
  }

  async function follow(watch: SharedWatch, filter: Filter): Promise<void> {
    let failure = new FleetError("unavailable", "the fleet stopped reporting changes");
    // A reader whose call queued up during a pause would be given the state from before it as current.
    const ignorePauses = onPause(() => closeToNewReaders(watch));
    try {
      for await (const event of fleet.watchStatuses(filter, { signal: watch.stopping.signal })) {
        change(watch, () => watch.apply(event));
        keepWithinLimit();
        // A first state is all at hand, so without a pause many large ones would keep every other call waiting.
        deliveries += watch.readers.size;
        if (deliveries < deliveriesPerTurn) continue;
        await (nextTurn ??= setImmediate().then(() => {
          deliveries = 0;
          nextTurn = undefined;
        }));
      }
    } catch (error) {
      failure = FleetError.from(error);
    }
    ignorePauses();
    for (const reader of watch.readers.keys()) end(watch, reader, failure);
  }

  async function* watchStatuses(filter: Filter, { signal, caller = "" }: WatchOptions = {}): AsyncIterable<WatchEvent> {
    if (signal?.aborted) throw abortError(signal);
    const key = keyOf(filter);
    checkForPause();
    const known = joinable.get(key);
    const watch = known ?? new SharedWatch(key);
    const reader = new EventQueue();
    watches.add(watch);
    joinable.set(key, watch);
    change(watch, () => watch.add(reader, caller));
    if (known) keepWithinLimit();
    else void follow(watch, filter);

    // On abort, and not only in the `finally`: a reader that has stopped pulling would never get there.
    const leave = (): void =>
      end(watch, reader, signal?.aborted ? abortError(signal) : new FleetError("cancelled", "it ended"));
    signal?.addEventListener("abort", leave);
    try {
      yield* reader;
    } finally {
      signal?.removeEventListener("abort", leave);
      leave();
    }
  }

  return { ...fleet, watchStatuses };
}

function keyOf({ clusters = [], ...rest }: Filter): string {
  const given = Object.entries(rest).filter(([, value]) => value);
  return JSON.stringify([[...new Set(clusters)].sort(), given.sort()]);
}

interface Share {
  readonly watch: SharedWatch;
  readonly reader: EventQueue;
  readonly weight: number;
}

/** The largest watch, and of those the newest, of the caller who holds most. A server's only watch may be of any size. */
function excessOf(watches: Iterable<SharedWatch>): Share | undefined {
  const callers = new Map<string, { held: number; largest: Share }>();
  let readers = 0;
  for (const watch of watches) {
    const weight = watch.weight / watch.readers.size;
    readers += watch.readers.size;
    for (const [reader, caller] of watch.readers) {
      const { held = 0, largest } = callers.get(caller) ?? {};
      const isLargest = !largest || weight >= largest.weight;
      callers.set(caller, { held: held + weight, largest: isLargest ? { watch, reader, weight } : largest });
    }
  }
  return readers > 1 ? [...callers.values()].reduce((a, b) => (b.held > a.held ? b : a)).largest : undefined;
}
