import type { Ref } from "@muster/api/fleet";
import { withHistory, rowKey } from "@muster/engine";
import type { Batch, Row, SyncState } from "@muster/engine";
import { groupOf } from "@muster/predicates";

export type MirrorListener = (batch: Pick<Batch, "rows" | "removed" | "deleted">) => void;

/** The reasons that a status has when no worker is left to ask. */
export const losses = ["WorkerLost", "HandedOver"] as const;
export type Loss = (typeof losses)[number];

/** This thread's copy of some of a cluster's statuses. */
export class Mirror {
  readonly listeners = new Set<MirrorListener>();
  readonly #rows = new Map<string, Row>();
  /** Rows from a worker that has died, which its successor has neither repeated nor had the chance to. */
  readonly #unconfirmed = new Map<string, Ref>();
  #sync: SyncState;
  #settled = false;

  constructor(cluster: string) {
    this.#sync = { name: cluster, state: "syncing", message: "starting", kinds: [], takenAt: "" };
  }

  get rows(): ReadonlyMap<string, Row> {
    return this.#rows;
  }

  get sync(): SyncState {
    return this.#sync;
  }

  /** Its first attempt to list everything is over, however it went. */
  get settled(): boolean {
    return this.#settled;
  }

  /** Whether the lack of a row of this kind means that there is no such object. */
  sees({ group, kind }: { readonly group: string; readonly kind: string }): boolean {
    const state = this.#sync.kinds.find((listed) => listed.group === group && listed.kind === kind)?.state;
    return this.#sync.state !== "syncing" && (state === "synced" || state === "unserved" || state === "omitted");
  }

  /** False for a namespace outside those that the cluster is limited to. */
  covers(namespace: string | undefined): boolean {
    return !namespace || (this.#sync.namespaces?.includes(namespace) ?? true);
  }

  /** Whether it answers in full for the namespace, or for all that it follows. */
  isCompleteFor(namespace: string | undefined): boolean {
    return this.#sync.state === "synced" && this.covers(namespace);
  }

  apply({ rows, removed, deleted, sync = this.#sync }: Batch): void {
    this.#sync = sync;
    this.#settled ||= sync.state !== "syncing";
    for (const row of rows) {
      this.#rows.set(rowKey(row.status.ref), row);
      this.#unconfirmed.delete(rowKey(row.status.ref));
    }
    const vanished = [...this.#unconfirmed.values()].filter(({ apiVersion, kind }) =>
      this.sees({ group: groupOf(apiVersion), kind }),
    );
    const gone = [...removed, ...vanished];
    for (const ref of gone) {
      this.#rows.delete(rowKey(ref));
      this.#unconfirmed.delete(rowKey(ref));
    }
    for (const listener of this.listeners) listener({ rows, removed: gone, deleted });
  }

  /** Nothing keeps these rows current any more. */
  lose(message: string, reason: Loss): void {
    const rows = [...this.#rows.values()].map((row) => {
      const { ref, generation, labels } = row.status;
      const status = {
        ref,
        generation,
        message,
        state: "unknown",
        reason,
        ready: false,
        drift: false,
        since: "",
        warnings: [],
        ...(labels && { labels }),
      } as const;
      return withHistory(row, { ...row, status }, new Date());
    });
    this.apply({ rows, removed: [], sync: { ...this.#sync, state: "unreachable", message, kinds: [] } });
    for (const [key, { status }] of this.#rows) this.#unconfirmed.set(key, status.ref);
  }
}

/** Resolves when all have settled or the time is up. Those that have not are then named as unsynced. */
export function untilSettled(mirrors: readonly Mirror[], syncTimeoutMs: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const waiting = new Map<Mirror, MirrorListener>();
  if (mirrors.every(({ settled }) => settled)) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const timer = syncTimeoutMs === Infinity ? undefined : setTimeout(finish, syncTimeoutMs);
    function finish(): void {
      clearTimeout(timer);
      signal.removeEventListener("abort", finish);
      for (const [mirror, listener] of waiting) mirror.listeners.delete(listener);
      if (signal.aborted) reject(signal.reason as Error);
      else resolve();
    }
    signal.addEventListener("abort", finish);
    for (const mirror of mirrors.filter(({ settled }) => !settled)) {
      const listener = (): void => {
        if (!mirror.settled) return;
        mirror.listeners.delete(listener);
        waiting.delete(mirror);
        if (waiting.size === 0) finish();
      };
      waiting.set(mirror, listener);
      mirror.listeners.add(listener);
    }
  });
}
