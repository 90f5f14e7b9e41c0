import { refKey, type Ref, type Status, type WatchEvent } from "../fleet/index.js";

/** What the reader of a watch believes, so that a new watch can take over from one that ended. */
export class Ledger {
  readonly #believed = new Map<string, Status>();
  /** Sent by an earlier watch, and not yet by this one. */
  readonly #unconfirmed = new Map<string, Ref>();

  statuses(): Status[] {
    return [...this.#believed.values()];
  }

  record(event: WatchEvent): void {
    if (event.type === "synced") return;
    const key = refKey(event.type === "status" ? event.status.ref : event.ref);
    this.#unconfirmed.delete(key);
    if (event.type === "status") this.#believed.set(key, event.status);
    else this.#believed.delete(key);
  }

  startOver(): void {
    for (const [key, { ref }] of this.#believed) this.#unconfirmed.set(key, ref);
  }

  /** At a `synced` marker: the removals that the reader has missed, except in clusters that cannot tell yet. */
  *sweep(unsynced: readonly string[] = []): Generator<WatchEvent> {
    const clusters = new Set(unsynced);
    for (const ref of this.#unconfirmed.values()) {
      if (clusters.has(ref.cluster)) continue;
      const removal = { type: "removed", ref } as const;
      this.record(removal);
      yield removal;
    }
  }
}
