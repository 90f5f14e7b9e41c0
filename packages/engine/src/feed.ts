import type { Recorder } from "@muster/predicates";
import type { Ref } from "@muster/readiness";
import type { Table } from "./cache/table.js";
import type { Task } from "./queue.js";
import { rowKey } from "./rows.js";
import type { Row } from "./rows.js";
import type { Observation } from "./store.js";
import { syncStateOf } from "./sync-state.js";
import type { SyncState } from "./sync-state.js";
import { Tracker } from "./tracker.js";
import type { TrackedKind, TrackerOptions } from "./tracker.js";

export interface Batch {
  readonly rows: readonly Row[];
  readonly removed: readonly Ref[];
  /** The objects that are known to be gone. If one has a row as well, that is of its successor. */
  readonly deleted?: readonly Ref[];
  /** Never ahead of the rows. The first that is not `syncing` comes with all of them, and none come before. */
  readonly sync?: SyncState;
}

export interface FeedOptions extends Pick<
  TrackerOptions,
  "store" | "queue" | "place" | "statusLabels" | "olderTracker"
> {
  /** Every table that the verdicts may depend on. */
  readonly tables: readonly Table[];
  /** If the source sees only these. */
  readonly namespaces?: readonly string[] | undefined;
  /** Whether the kinds that have turned up as owners have reported too. */
  readonly ownersListed: () => boolean;
  /** Counts the GPU pods that are under no row. */
  readonly barePodsIn?: (recorder: Recorder) => SyncState["barePods"];
  readonly onRow?: TrackerOptions["onRow"];
  readonly onBatch: (batch: Batch) => void;
}

/** Counts of objects are only for people to look at. */
const countsDelayMs = 1000;
const progressDelayMs = 250;

/** A tracker's changes, merged per object and sent in batches. */
export class Feed {
  readonly #subjects: TrackedKind[];
  readonly #options: FeedOptions;
  readonly #rows = new Map<string, Row>();
  readonly #removed = new Map<string, Ref>();
  readonly #deleted: Ref[] = [];
  readonly #report: Task = { run: () => this.#send(this.#syncState()) };
  readonly #recount = (): void => this.#options.queue.add(this.#report, countsDelayMs);
  #tracker: Tracker | undefined;
  #barePods: Observation<SyncState["barePods"]> | undefined;
  #snapshotSent = false;

  constructor(subjects: readonly TrackedKind[], options: FeedOptions) {
    this.#subjects = [...subjects];
    this.#options = options;
    for (const table of options.tables) table.onPresence.add(this.#recount);
    this.coverageChanged();
  }

  /** Absent until all kinds have reported: watches are not ordered, so before that nothing can be called missing. */
  get tracker(): Tracker | undefined {
    return this.#tracker;
  }

  coverageChanged(): void {
    if (!this.#tracker) {
      const { tables, ownersListed, queue, store, barePodsIn } = this.#options;
      // Each of some fifty kinds would otherwise have the state of all worked out and sent.
      if (tables.some(({ coverage }) => coverage.state === "syncing") || !ownersListed())
        return queue.add(this.#report, progressDelayMs);
      this.#tracker = new Tracker(this.#subjects, {
        ...this.#options,
        onRow: (row, previous) => {
          const key = rowKey(row.status.ref);
          this.#removed.delete(key);
          this.#rows.set(key, row);
          this.#options.onRow?.(row, previous);
        },
        onRemoved: (ref) => {
          this.#rows.delete(rowKey(ref));
          this.#removed.set(rowKey(ref), ref);
        },
        onDeleted: (ref) => this.#deleted.push(ref),
      });
      if (barePodsIn) this.#barePods = store.observe(barePodsIn, this.#recount);
    }
    this.#options.queue.addLast(this.#report);
  }

  add(subject: TrackedKind): void {
    this.#subjects.push(subject);
    this.#tracker?.add(subject);
  }

  flush(): void {
    if (this.#snapshotSent && this.#rows.size + this.#removed.size + this.#deleted.length > 0) this.#send(undefined);
  }

  close(): void {
    this.#options.queue.remove(this.#report);
    for (const table of this.#options.tables) table.onPresence.delete(this.#recount);
    this.#tracker?.close();
    this.#barePods?.close();
  }

  #syncState(): SyncState {
    const { place, tables, store, namespaces } = this.#options;
    const asked = this.#subjects.filter(({ only }) => !only).map(({ kind }) => kind);
    const sync = syncStateOf(place.cluster, tables, { namespaces, asked });
    const awaitsOwners = !this.#tracker && sync.state !== "syncing" && !this.#options.ownersListed();
    const barePods = this.#barePods?.read();
    return {
      ...sync,
      ...(awaitsOwners && { state: "syncing", message: "listing the owners of pods" }),
      ...(barePods && { barePods }),
      ...(namespaces && { namespaces }),
      takenAt: store.frozenAt?.toISOString() ?? "",
    };
  }

  #send(sync: SyncState | undefined): void {
    const batch = { rows: [...this.#rows.values()], removed: [...this.#removed.values()] };
    this.#snapshotSent = this.#tracker !== undefined;
    this.#rows.clear();
    this.#removed.clear();
    const deleted = this.#deleted.splice(0);
    this.#options.onBatch({ ...batch, ...(deleted.length > 0 && { deleted }), ...(sync && { sync }) });
  }
}
