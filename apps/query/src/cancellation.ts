import type { FleetError } from "@muster/api/fleet";

/** An `AbortController` that makes its signal only when asked: that costs more than answering from the index does. */
export class Cancellation {
  #reason: FleetError | undefined;
  #controller: AbortController | undefined;
  #stopWaiting: ((reason: FleetError) => void) | undefined;

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#reason) this.#controller.abort(this.#reason);
    return this.#controller.signal;
  }

  abort(reason: FleetError): void {
    this.#reason ??= reason;
    this.#controller?.abort(this.#reason);
    this.#stopWaiting?.(this.#reason);
  }

  throwIfAborted(): void {
    if (this.#reason) throw this.#reason;
  }

  /** For one piece of work, started before any abort. */
  unlessAborted(work: Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#stopWaiting = reject;
      work.then(resolve, reject);
    });
  }
}
