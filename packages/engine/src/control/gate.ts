import { setTimeout as sleep } from "node:timers/promises";
import { retryAfterOf, SourceError, within } from "@muster/kube";
import type { ApiRequest, LiveSource } from "@muster/kube";
import pThrottle from "p-throttle";
import type { Send } from "./requests.js";

/** The right to write, where others may take the cluster over. It runs out unless it is extended. */
export interface WriteLease {
  readonly remainingMs: number;
}

const leasePollMs = 100;

/**
 * The one way out for a cluster's writes: at the configured rate, not while the server has asked for a pause, and only
 * within the lease.
 */
export class Gate {
  readonly #source: Pick<LiveSource, "request">;
  readonly #closed: AbortSignal;
  readonly #slot: () => Promise<void>;
  readonly #lease: WriteLease | undefined;
  readonly #inFlight = new Set<Promise<unknown>>();
  #draining = false;
  #notBefore = 0;

  constructor(source: Pick<LiveSource, "request">, writesPerSecond: number, closed: AbortSignal, lease?: WriteLease) {
    this.#lease = lease;
    this.#source = source;
    this.#closed = closed;
    this.#slot = pThrottle({ limit: writesPerSecond, interval: 1000, signal: closed })(() => Promise.resolve());
  }

  /** Wait for this first and decide what to write afterwards: a plan can go stale in the queue. */
  async turn(): Promise<void> {
    const pauseMs = this.#notBefore - performance.now();
    if (pauseMs > 0) await sleep(pauseMs, undefined, { signal: this.#closed });
    await this.#slot();
    while (this.#remainingMs <= 0) await sleep(leasePollMs, undefined, { signal: this.#closed });
  }

  /** Lets no more writes through, and waits for those under a lease: cancelling one does not mean that it is not made. */
  async drain(): Promise<void> {
    this.#draining = true;
    await Promise.allSettled(this.#inFlight);
  }

  readonly send: Send = async (request) => {
    try {
      if (this.#lease && request.method !== "GET") return await this.#sendInTime(request);
      return await this.#source.request(request, this.#closed);
    } catch (error) {
      this.#notBefore = Math.max(this.#notBefore, performance.now() + retryAfterOf(error));
      throw error;
    }
  };

  get #remainingMs(): number {
    return this.#draining ? 0 : (this.#lease?.remainingMs ?? Infinity);
  }

  /** Both sides give up when the lease, as it stands now, runs out. */
  async #sendInTime(request: ApiRequest): Promise<unknown> {
    const limitMs = Math.floor(this.#remainingMs);
    const deadline = performance.now() + limitMs;
    const late = (): Error => new SourceError("unreachable", "this replica's time to write has run out");
    // A timer is not enough: after a pause of the process, the request could be sent before that fires.
    const beforeSending = (): void => {
      if (performance.now() >= deadline || this.#remainingMs <= 0) throw late();
    };
    beforeSending();
    const sending = within([this.#closed], async (scope) => {
      const timer = setTimeout(() => scope.abort(late()), limitMs);
      const query = { ...request.query, timeout: `${limitMs}ms` };
      return this.#source
        .request({ ...request, query, beforeSending }, scope.signal)
        .finally(() => clearTimeout(timer));
    });
    this.#inFlight.add(sending);
    return sending.finally(() => this.#inFlight.delete(sending));
  }
}
