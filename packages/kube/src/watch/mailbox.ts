/** With this many unread, the sender is asked to wait. */
const mostUnread = 16;

/**
 * Hands items from one sender to one `for await`, until either closes it.
 * A fleet has tens of thousands, and a stream in object mode takes several times the memory and the time.
 */
export class Mailbox<T> implements AsyncIterator<T, undefined> {
  /** Called when it is closed. */
  onClose: (() => void) | undefined;
  readonly #unread: T[] = [];
  #closed = false;
  #deliver: ((result: IteratorResult<T, undefined>) => void) | undefined;
  #emptied: Promise<void> | undefined;
  #onEmptied: (() => void) | undefined;

  get full(): boolean {
    return this.#emptied !== undefined;
  }

  /** Always takes the item. If that fills it, the promise resolves once it is empty or closed. */
  put(value: T): Promise<void> | undefined {
    if (this.#closed) return undefined;
    if (this.#deliver) this.#hand({ done: false, value });
    else if (this.#unread.push(value) >= mostUnread) this.#emptied ??= new Promise((end) => (this.#onEmptied = end));
    return this.#emptied;
  }

  next(): Promise<IteratorResult<T, undefined>> {
    if (this.#closed) return this.return();
    if (this.#unread.length === 0) return new Promise((resolve) => (this.#deliver = resolve));
    const value = this.#unread.shift() as T;
    if (this.#unread.length === 0) this.#release();
    return Promise.resolve({ done: false, value });
  }

  return(): Promise<IteratorResult<T, undefined>> {
    this.close();
    return Promise.resolve({ done: true, value: undefined });
  }

  /** What is unread is dropped. */
  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#unread.length = 0;
    this.#hand({ done: true, value: undefined });
    this.#release();
    this.onClose?.();
  }

  #hand(result: IteratorResult<T, undefined>): void {
    this.#deliver?.(result);
    this.#deliver = undefined;
  }

  #release(): void {
    this.#onEmptied?.();
    this.#emptied = this.#onEmptied = undefined;
  }
}
