import { setTimeout as sleep } from "node:timers/promises";
import type { Resource } from "@muster/predicates";
import type { Client } from "../http/client.js";
import { hasStatus, retryAfterOf, toSourceError } from "../errors.js";
import { pathOf, selectedName, selectedNamespace } from "../http/paths.js";
import { SourceError } from "../source.js";
import type { Timings } from "../timings.js";
import { deadline, within } from "../waiting.js";

interface Watcher {
  readonly resource: Resource;
  readonly version: string;
  readonly fail: (error: unknown) => void;
}

/**
 * An API server whose etcd is frozen answers pings and keeps its watches open, empty. So while anything is watched,
 * this lists one name that does not exist: a consistent read of one key, which needs no right beyond `list`.
 */
export class Heartbeat {
  readonly #client: Client;
  readonly #timings: Timings;
  /** In the order of their turns. */
  readonly #watchers = new Set<Watcher>();
  #running: AbortController | undefined;

  constructor(client: Client, timings: Timings) {
    this.#client = client;
    this.#timings = timings;
  }

  /** Returns the function that ends it. */
  monitor(watcher: Watcher): () => void {
    this.#watchers.add(watcher);
    if (!this.#running) {
      this.#running = new AbortController();
      this.#run(this.#running.signal).catch(() => undefined);
    }
    return () => {
      this.#watchers.delete(watcher);
      if (this.#watchers.size > 0) return;
      this.#running?.abort();
      this.#running = undefined;
    };
  }

  /** Ends only by rejecting, when stopped. */
  async #run(stopped: AbortSignal): Promise<never> {
    for (;;) {
      await sleep(this.#timings.heartbeat, undefined, { signal: stopped });
      try {
        await within([stopped], (scope) => this.#beat(scope));
      } catch (error) {
        stopped.throwIfAborted();
        for (const { fail } of [...this.#watchers]) fail(error);
      }
    }
  }

  async #beat(scope: AbortController): Promise<void> {
    const { server } = this.#client;
    const limitMs = 2 * this.#timings.heartbeat;
    let failure = new SourceError(
      "unreachable",
      `${server} did not answer a read from its storage within ${limitMs / 1000} s`,
    );
    const limit = deadline(limitMs, () => scope.abort(failure));
    try {
      // The set grows at its end as fast as it is walked, so this goes round until a read succeeds.
      for (const watcher of this.#watchers) {
        this.#watchers.delete(watcher);
        this.#watchers.add(watcher);
        const { resource, version } = watcher;
        const path = pathOf(resource, version, { namespace: selectedNamespace(resource) ?? "default" });
        // A role may allow no other name than the one that is watched.
        const fieldSelector = `metadata.name=${selectedName(resource) ?? "muster-heartbeat"}`;
        try {
          await this.#client.json({ path, query: { fieldSelector } }, scope.signal);
          return;
        } catch (error) {
          if (hasStatus(error, 403, 404)) {
            watcher.fail(error);
            return;
          }
          // Not an interruption any more, whatever it was: it is reported only if it has lasted.
          failure = new SourceError("unreachable", toSourceError(server, error).message);
          await sleep(Math.max(limitMs / 8, retryAfterOf(error)), undefined, { signal: scope.signal });
        }
      }
    } finally {
      limit.clear();
    }
  }
}
