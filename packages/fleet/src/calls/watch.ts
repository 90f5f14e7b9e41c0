import { compareRefs } from "@muster/api/fleet";
import type { Ref, Status, WatchEvent } from "@muster/api/fleet";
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
  /** The first state, last object first. Only pointers, so that it costs little until it is read. */
  readonly #first: Ref[];
  #unsynced: string | undefined;
  #wake: () => void = () => undefined;

  constructor({ parts, undiscovered }: Selected, signal: AbortSignal) {
    this.#signal = signal;
    this.#missing = new Set(undiscovered.map(({ name }) => name));
    this.#first = matching(parts).reverse();
    this.#listen(parts);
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
    const parts = typeof share === "object" ? [share] : [];
    for (const ref of matching(parts)) this.#offer(ref);
    this.#listen(parts);
    this.#wake();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<WatchEvent> {
    for (let ref = this.#first.pop(); ref; ref = this.#first.pop()) {
      this.#signal.throwIfAborted();
      const status = this.#statusOf(ref);
      if (!status) continue;
      const key = keyOf(ref);
      this.#pending.delete(key);
      this.#delivered.add(key);
      yield { type: "status", status };
    }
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

  /** As of now, if the object is still there and still matches. */
  #statusOf(ref: Ref): Status | undefined {
    const part = this.#parts.get(ref.cluster)?.part;
    const row = part?.mirror.rows.get(rowKey(ref));
    return row && part?.matches(row) ? row.status : undefined;
  }

  #offer(ref: Ref): void {
    const status = this.#statusOf(ref);
    if (status) this.#pending.set(keyOf(ref), { type: "status", status });
  }

  #listen(parts: readonly Part[]): void {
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

function matching(parts: readonly Part[]): Ref[] {
  return parts
    .flatMap(({ mirror, matches }) => [...mirror.rows.values()].filter(matches).map(({ status }) => status.ref))
    .sort(compareRefs);
}

/** All watches share one string for each object. */
const keys = new WeakMap<Ref, string>();

function keyOf(ref: Ref): string {
  let key = keys.get(ref);
  if (key === undefined) keys.set(ref, (key = `${rowKey(ref)} ${ref.cluster}`));
  return key;
}
