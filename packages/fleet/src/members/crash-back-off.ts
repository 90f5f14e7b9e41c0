import { backoffMs } from "@muster/api/backoff";
import { kindId } from "@muster/predicates";
import type { Resource } from "@muster/predicates";

const pause = { firstMs: 60_000, longestMs: 30 * 60_000 };
/** A kind that has been followed again for this long has a clean record. */
const forgetAfterMs = 10 * 60_000;

/**
 * Keeps a load that may have killed a worker away from the next. It goes by kind and not by call, since a client that
 * reconnects would bring the same load back.
 */
export class CrashBackOff {
  readonly #kinds = new Map<string, { readonly crashes: number; readonly until: number; paused: boolean }>();
  readonly #onResume: () => void;

  constructor(onResume: () => void) {
    this.#onResume = onResume;
  }

  holds(kind: Resource): boolean {
    return this.#kinds.get(kindId(kind))?.paused ?? false;
  }

  /** The kinds that were watched at a crash. One that was still loading is paused at once, any other the second time. */
  record(suspects: readonly { readonly kind: Resource; readonly wasLoading: boolean }[]): void {
    const now = performance.now();
    const loading = new Set(suspects.filter(({ wasLoading }) => wasLoading).map(({ kind }) => kindId(kind)));
    for (const id of new Set(suspects.map(({ kind }) => kindId(kind)))) {
      const earlier = this.#kinds.get(id);
      const before = earlier && now - earlier.until < forgetAfterMs ? earlier.crashes : 0;
      const crashes = Math.max(before + 1, loading.has(id) ? 2 : 1);
      const pauseMs = crashes < 2 ? 0 : backoffMs(pause, crashes - 2);
      const record = { crashes, until: now + pauseMs, paused: pauseMs > 0 };
      this.#kinds.set(id, record);
      if (!record.paused) continue;
      setTimeout(() => {
        record.paused = false;
        this.#onResume();
      }, pauseMs).unref();
    }
  }
}
