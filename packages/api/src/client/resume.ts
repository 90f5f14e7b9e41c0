import { createBackoff } from "../backoff.js";
import { FleetError } from "../fleet/index.js";
import type { Filter, Status, Target, WatchEvent } from "../fleet/index.js";
import { Ledger } from "../wire/ledger.js";

/** Waits, unless the call is aborted or the connection closed. */
export type Pause = (ms: number) => Promise<void>;

const retryDelay = { firstMs: 100, longestMs: 5000 };

type Step<T> = { readonly item: T } | { readonly lost: FleetError };

/** Opens a stream again whenever it breaks, and says so once an outage. One that has never answered just fails. */
async function* reopening<T>(open: () => AsyncIterable<T>, pause: Pause): AsyncGenerator<Step<T>> {
  let everAnswered = false;
  const backoff = createBackoff(retryDelay);
  for (;;) {
    const opened = performance.now();
    let answered = false;
    try {
      for await (const item of open()) {
        answered = everAnswered = true;
        yield { item };
      }
      return;
    } catch (thrown) {
      const error = FleetError.from(thrown);
      if (!everAnswered || !mayPass(error, answered)) throw error;
      if (answered) yield { lost: error };
    }
    if (answered && performance.now() - opened > retryDelay.longestMs) backoff.reset();
    await pause(backoff.next());
  }
}

function mayPass({ code }: FleetError, answered: boolean): boolean {
  // Credentials that expired under an open stream may have been renewed meanwhile, and get one try.
  return code === "unavailable" || code === "resource-exhausted" || (code === "unauthenticated" && answered);
}

export async function* resumingWatch(
  open: () => AsyncIterable<WatchEvent>,
  filter: Filter,
  address: string,
  pause: Pause,
): AsyncGenerator<WatchEvent> {
  const ledger = new Ledger();
  let unsynced: readonly string[] = [];
  for await (const step of reopening(open, pause)) {
    if ("item" in step) {
      if (step.item.type === "synced") {
        ({ unsynced } = step.item);
        yield* ledger.sweep(unsynced);
      }
      ledger.record(step.item);
      yield step.item;
      continue;
    }

    const clusters = new Set([...(filter.clusters ?? []), ...unsynced]);
    for (const status of ledger.statuses()) {
      clusters.add(status.ref.cluster);
      const event = { type: "status", status: asDisconnected(status, step.lost) } as const;
      ledger.record(event);
      yield event;
    }
    ledger.startOver();
    // An empty list would tell the reader that all is well.
    const names = clusters.size > 0 ? [...clusters].sort() : [address];
    yield { type: "synced", unsynced: names, disconnected: step.lost.message };
  }
}

export async function* resumingWait(
  open: (target: Target) => AsyncIterable<Status>,
  target: Target,
  pause: Pause,
): AsyncGenerator<Status> {
  let last: Status | undefined;
  // A namesake that has appeared elsewhere meanwhile is not the object waited for.
  const reopen = (): AsyncIterable<Status> =>
    open(last ? { ...target, cluster: last.ref.cluster, namespace: last.ref.namespace } : target);
  for await (const step of reopening(reopen, pause)) {
    if ("item" in step) yield (last = step.item);
    else if (last) yield asDisconnected(last, step.lost);
  }
}

export function asDisconnected({ ref, generation, state, lastKnown, labels }: Status, { message }: FleetError): Status {
  const now = new Date().toISOString().replace(/\.\d+Z$/, "Z");
  const known = state === "unknown" ? lastKnown : { state, at: now };
  return {
    ref,
    generation,
    message,
    state: "unknown",
    reason: "Disconnected",
    ready: false,
    drift: false,
    since: now,
    warnings: [],
    ...(known && { lastKnown: known }),
    ...(labels && { labels }),
  };
}
