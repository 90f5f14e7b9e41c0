import { compareRefs } from "@muster/api/fleet";
import type { Ref, WatchEvent } from "@muster/api/fleet";
import { rowKey } from "@muster/engine";
import type { MirrorListener } from "../members/mirror.js";
import type { Part, Selected } from "./selection.js";

const markerKey = "";

/** The current state, a marker, then changes. What the reader has not taken yet is merged per object. */
export class Watch implements AsyncIterable<WatchEvent> {
  readonly #signal: AbortSignal;
  readonly #pending = new Map<string, WatchEvent>();
  readonly #delivered = new Set<string>();
  readonly #parts = new Map<string, { readonly part: Part; readonly listener: MirrorListener }>();
  /** The selected clusters that have no part, and so count as unsynced. */
  readonly #missing: Set<string>;
  #unsynced: string | undefined;
  #wake: () => void = () => undefined;

  constructor({ parts, undiscovered }: Selected, signal: AbortSignal) {
    this.#signal = signal;
    this.#missing = new Set(undiscovered.map(({ name }) => name));
    this.#take(parts);
    // On abort, and not in a `finally`: a reader that has stopped pulling would never get there.
    signal.addEventListener("abort", () => {
      for (const { part, listener } of this.#parts.values()) part.mirror.listeners.delete(listener);
      this.#wake();
    });
  }

  has(cluster: string): boolean {
    return this.#parts.has(cluster);
  }

  /** Replaces a cluster's share: by a part, by its name among the unsynced, or by nothing. */
  set(cluster: string, share: Part | "unsynced" | undefined): void {
    if (this.#signal.aborted) return;
    const earlier = this.#parts.get(cluster);
    earlier?.part.mirror.listeners.delete(earlier.listener);
    for (const { status } of earlier?.part.mirror.rows.values() ?? []) this.#withdraw(status.ref);
    this.#parts.delete(cluster);
    if (share === "unsynced") this.#missing.add(cluster);
    else this.#missing.delete(cluster);
    this.#take(typeof share === "object" ? [share] : []);
    this.#wake();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<WatchEvent> {
    for (;;) {
      for (const [key, event] of this.#pending) {
        this.#signal.throwIfAborted();
        this.#pending.delete(key);
        if (event.type === "status") this.#delivered.add(key);
        if (event.type === "removed") this.#delivered.delete(key);
        yield event;
      }
      this.#signal.throwIfAborted();
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  #take(parts: readonly Part[]): void {
    const current = parts.flatMap(({ mirror, matches }) =>
      [...mirror.rows.values()].filter(matches).map(({ status }) => status),
    );
    for (const status of current.sort((a, b) => compareRefs(a.ref, b.ref)))
      this.#pending.set(keyOf(status.ref), { type: "status", status });
    for (const part of parts) {
      const listener = this.#listenerFor(part);
      part.mirror.listeners.add(listener);
      this.#parts.set(part.member.name, { part, listener });
    }
    this.#mark();
  }

  #listenerFor({ mirror, matches }: Part): MirrorListener {
    let { state } = mirror.sync;
    return ({ rows, removed }) => {
      for (const row of rows) {
        if (matches(row)) this.#pending.set(keyOf(row.status.ref), { type: "status", status: row.status });
        else this.#withdraw(row.status.ref);
      }
      for (const ref of removed) this.#withdraw(ref);
      if (mirror.sync.state !== state) this.#mark();
      state = mirror.sync.state;
      this.#wake();
    };
  }

  #withdraw(ref: Ref): void {
    if (this.#delivered.has(keyOf(ref))) this.#pending.set(keyOf(ref), { type: "removed", ref });
    else this.#pending.delete(keyOf(ref));
  }

  #mark(): void {
    const behind = [...this.#parts]
      .filter(([, { part }]) => !part.mirror.isCompleteFor(part.filter.namespace))
      .map(([name]) => name);
    const unsynced = [...behind, ...this.#missing].sort();
    if (JSON.stringify(unsynced) === this.#unsynced) return;
    this.#unsynced = JSON.stringify(unsynced);
    // The marker comes after the statuses that it covers.
    this.#pending.delete(markerKey);
    this.#pending.set(markerKey, { type: "synced", unsynced });
  }
}

function keyOf(ref: Ref): string {
  return `${rowKey(ref)} ${ref.cluster}`;
}
