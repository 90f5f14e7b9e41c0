import { compareRefs, refKey } from "@muster/api/fleet";
import type { WatchEvent } from "@muster/api/fleet";
import type { EventQueue } from "./event-queue.js";

type StatusEvent = Extract<WatchEvent, { type: "status" }>;

/** A further reader keeps a pointer for each object, where the watch itself keeps the status. */
const readerWeight = 1 / 20;

/** The state of one watch of the fleet, and all who read it. */
export class SharedWatch {
  /** Each with its caller, oldest first. */
  readonly readers = new Map<EventQueue, string>();
  readonly stopping = new AbortController();
  readonly key: string;
  readonly #statuses = new Map<string, StatusEvent>();
  #sorted: [string, StatusEvent][] | undefined;
  #marker: Extract<WatchEvent, { type: "synced" }> | undefined;

  constructor(key: string) {
    this.key = key;
  }

  /** What it holds, in objects. */
  get weight(): number {
    return this.readers.size === 0 ? 0 : this.#statuses.size * (1 + (this.readers.size - 1) * readerWeight);
  }

  add(reader: EventQueue, caller: string): void {
    this.readers.set(reader, caller);
    this.#sorted ??= [...this.#statuses].sort(([, a], [, b]) => compareRefs(a.status.ref, b.status.ref));
    for (const [key, event] of this.#sorted) reader.put(key, event);
    if (this.#marker) reader.mark(this.#marker);
  }

  apply(event: WatchEvent): void {
    if (event.type === "synced") {
      this.#marker = event;
      for (const reader of this.readers.keys()) reader.mark(event);
      return;
    }
    const key = refKey(event.type === "status" ? event.status.ref : event.ref);
    if (event.type === "status") this.#statuses.set(key, event);
    else this.#statuses.delete(key);
    this.#sorted = undefined;
    for (const reader of this.readers.keys()) reader.put(key, event);
  }
}
