import { setTimeout as sleep } from "node:timers/promises";
import { retryAfterOf } from "@muster/kube";
import type { LiveSource } from "@muster/kube";
import pThrottle from "p-throttle";
import type { Send } from "./requests.js";

/** The one way out for a cluster's writes: at the configured rate, and not while the server has asked for a pause. */
export class Gate {
  readonly #source: Pick<LiveSource, "request">;
  readonly #closed: AbortSignal;
  readonly #slot: () => Promise<void>;
  #notBefore = 0;

  constructor(source: Pick<LiveSource, "request">, writesPerSecond: number, closed: AbortSignal) {
    this.#source = source;
    this.#closed = closed;
    this.#slot = pThrottle({ limit: writesPerSecond, interval: 1000, signal: closed })(() => Promise.resolve());
  }

  /** Wait for this first and decide what to write afterwards: a plan can go stale in the queue. */
  async turn(): Promise<void> {
    const pauseMs = this.#notBefore - performance.now();
    if (pauseMs > 0) await sleep(pauseMs, undefined, { signal: this.#closed });
    await this.#slot();
  }

  readonly send: Send = async (request) => {
    try {
      return await this.#source.request(request, this.#closed);
    } catch (error) {
      this.#notBefore = Math.max(this.#notBefore, performance.now() + retryAfterOf(error));
      throw error;
    }
  };
}
