import { setTimeout as sleep } from "node:timers/promises";
import type { Resource } from "@muster/predicates";
import { hasStatus, retryAfterOf, toSourceError } from "../errors.js";
import type { Client } from "../http/client.js";
import { pathOf, selectedName, selectedNamespace } from "../http/paths.js";
import { onPause } from "../pause.js";
import { SourceError } from "../source.js";
import { fieldsOf, textOf } from "../text/json.js";
import type { Timings } from "../timings.js";
import { deadline, within, type Deadline } from "../waiting.js";

export interface Watcher {
  readonly resource: Resource;
  readonly version: string;
  /** Ends the watch. */
  readonly fail: (error: unknown) => void;
  /** The watch may go on, but nothing shows that it is up to date. */
  readonly markLagging: (message: string) => void;
  /** Its kind has just been read. */
  readonly onTurn: (checkpoint: Checkpoint) => void;
}

/** Every write to the kind that was made before `askedAt`, by `performance.now()`, has at most this version. */
export interface Checkpoint {
  readonly resourceVersion: string;
  readonly askedAt: number;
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
  /** No read before this, as the server asked. */
  #notBefore = 0;

  constructor(client: Client, timings: Timings) {
    this.#client = client;
    this.#timings = timings;
  }

  get throttled(): boolean {
    return performance.now() < this.#notBefore;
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

  /** How far the kind's storage has come. */
  async read({ resource, version }: Pick<Watcher, "resource" | "version">, signal: AbortSignal): Promise<Checkpoint> {
    await this.#untilAllowed(signal);
    const path = pathOf(resource, version, { namespace: selectedNamespace(resource) ?? "default" });
    // A role may allow no other name than the one that is watched.
    const query = { fieldSelector: `metadata.name=${selectedName(resource) ?? "muster-heartbeat"}` };
    const askedAt = performance.now();
    try {
      const { body } = await this.#client.json({ path, query }, signal);
      return { askedAt, resourceVersion: textOf(fieldsOf(fieldsOf(body).metadata).resourceVersion) };
    } catch (error) {
      if (hasStatus(error, 429)) {
        const waitMs = Math.max(retryAfterOf(error), this.#timings.heartbeat / 4);
        this.#notBefore = Math.max(this.#notBefore, performance.now() + waitMs);
      }
      throw error;
    }
  }

  async #untilAllowed(signal: AbortSignal): Promise<void> {
    while (this.throttled) await sleep(Math.ceil(this.#notBefore - performance.now()), undefined, { signal });
  }

  /** Ends only by rejecting, when stopped. */
  async #run(stopped: AbortSignal): Promise<never> {
    const { heartbeat, stale, pause, throttled } = this.#timings;
    const markLagging = (message: string): void => this.#watchers.forEach((watcher) => watcher.markLagging(message));
    const ignorePauses = onPause(() => markLagging("Muster was paused, and is catching up"), pause);
    let throttling: Deadline | undefined;
    try {
      for (let tookMs = 0; ;) {
        // A slow answer was old when it came, so the next is asked for sooner and has less time.
        await sleep(Math.max(0, heartbeat - tookMs), undefined, { signal: stopped });
        const limitMs = Math.min(2 * heartbeat, Math.max(heartbeat, stale - Math.max(heartbeat, Math.round(tookMs))));
        await this.#untilAllowed(stopped);
        const began = performance.now();
        try {
          await within([stopped], (scope) => this.#beat(scope, limitMs));
          throttling?.clear();
          throttling = undefined;
        } catch (error) {
          stopped.throwIfAborted();
          if (!hasStatus(error, 429)) for (const { fail } of [...this.#watchers]) fail(error);
          // A 429 is a sign of life. But a server whose etcd is frozen also ends up with nothing else to say.
          else
            throttling ??= deadline(throttled, () =>
              markLagging(`the API server has answered only 429 Too Many Requests for ${throttled / 1000} s`),
            );
        }
        tookMs = performance.now() - began;
      }
    } finally {
      throttling?.clear();
      ignorePauses();
    }
  }

  async #beat(scope: AbortController, limitMs: number): Promise<void> {
    const { server } = this.#client;
    let failure = `${server} did not answer a read from its storage within ${limitMs / 1000} s`;
    const limit = deadline(
      limitMs,
      () => scope.abort(new SourceError("unreachable", failure)),
      () => this.throttled,
    );
    try {
      // The set grows at its end as fast as it is walked, so this goes round until a read succeeds.
      for (const watcher of this.#watchers) {
        this.#watchers.delete(watcher);
        this.#watchers.add(watcher);
        try {
          watcher.onTurn(await this.read(watcher, scope.signal));
          return;
        } catch (error) {
          if (hasStatus(error, 429)) throw error;
          if (hasStatus(error, 403, 404)) {
            // A refusal needs no etcd, so the next kind must prove that it is alive.
            watcher.fail(error);
            this.#watchers.delete(watcher);
            continue;
          }
          // Not an interruption any more, whatever it was: it is reported only if it has lasted.
          failure = toSourceError(server, error).message;
          await sleep(Math.max(limitMs / 8, retryAfterOf(error)), undefined, { signal: scope.signal });
        }
      }
    } finally {
      limit.clear();
    }
  }
}
