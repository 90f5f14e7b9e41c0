import type { FleetError, WatchEvent } from "@muster/api/fleet";

const markerKey = "";

/** What one reader of a watch has yet to take, merged per object. */
export class EventQueue implements AsyncIterable<WatchEvent> {
  readonly #pending = new Map<string, WatchEvent>();
  readonly #delivered = new Set<string>();
  #failure: FleetError | undefined;
  #wake: () => void = () => undefined;

  /** `key` is the object's `refKey`. The removal of an object that the reader has never seen is dropped. */
  put(key: string, event: Exclude<WatchEvent, { type: "synced" }>): void {
    if (event.type === "status" || this.#delivered.has(key)) this.#pending.set(key, event);
    else this.#pending.delete(key);
    this.#wake();
  }

  /** The marker comes after the statuses that it covers. */
  mark(marker: Extract<WatchEvent, { type: "synced" }>): void {
    this.#pending.delete(markerKey);
    this.#pending.set(markerKey, marker);
    this.#wake();
  }

  /** Frees what is held at once, since a reader that has stopped may never come back for the failure. */
  fail(failure: FleetError): void {
    this.#failure ??= failure;
    this.#pending.clear();
    this.#delivered.clear();
    this.#wake();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<WatchEvent> {
    for (;;) {
      for (const [key, event] of this.#pending) {
        if (this.#failure) break;
        this.#pending.delete(key);
        if (event.type === "status") this.#delivered.add(key);
        if (event.type === "removed") this.#delivered.delete(key);
        yield event;
      }
      if (this.#failure) throw this.#failure;
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }
}
