/**
 * The moment until which a replica may write. The main thread moves it on with each renewal of the Lease, and workers
 * read it from shared memory, so it runs out by itself when the main thread is blocked or the process paused.
 */
export class WriteDeadline {
  /** Give this to a worker, which makes its own `WriteDeadline` of it. */
  readonly memory: SharedArrayBuffer;
  readonly #until: BigInt64Array;

  constructor(memory = new SharedArrayBuffer(BigInt64Array.BYTES_PER_ELEMENT)) {
    this.memory = memory;
    this.#until = new BigInt64Array(memory);
  }

  /** Zero or less once it has run out. */
  get remainingMs(): number {
    return Number(Atomics.load(this.#until, 0)) - monotonicMs();
  }

  /** By `monotonicMs`. */
  extendTo(deadline: number): void {
    Atomics.store(this.#until, 0, BigInt(Math.floor(deadline)));
  }

  revoke(): void {
    this.extendTo(0);
  }
}

/** The same in every thread. */
export function monotonicMs(): number {
  return Number(process.hrtime.bigint() / 1_000_000n);
}
