import type { History, Ref, Status, Transition } from "@muster/api/fleet";
import { lagMs, rowKey } from "@muster/engine";
import type { Row } from "@muster/engine";
import type { Mirror } from "../members/mirror.js";
import { Timeline } from "./timeline.js";

/** How long, and of how many objects, a history outlives its row. */
export const remembered = { ms: 24 * 3_600_000, objects: 200 };

/** Kinds come back one by one, each after its own back-off. One that stays away must not keep a failure out for ever. */
const longestReconnectMs = 60_000;

/** An object that was judged while its cluster was going out of sight, or coming back. */
interface Doubt {
  readonly at: number;
  /** Its present row, if that is `failing`, and since when it has been. */
  failure?: { readonly row: Row; readonly at: number } | undefined;
}

/** The timelines of one cluster's top-level objects. They outlive its workers, and for a while their objects. */
export class ClusterHistory {
  /** Told of each step as it is taken, but not of the objects that were there when the cluster was first listed. */
  onTransition: ((transition: Transition, previous: Status | undefined) => void) | undefined;
  readonly #mirror: Mirror;
  readonly #timelines = new Map<string, Timeline>();
  /** When each object lost its row, oldest first. */
  readonly #removed = new Map<string, number>();
  readonly #doubts = new Map<string, Doubt>();
  #review: NodeJS.Timeout | undefined;
  #kindMissedAt = -Infinity;
  /** Set while some kind is out of reach. */
  #missingSince: number | undefined;
  #wasSynced = false;
  #startedAt: number | undefined;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
    mirror.listeners.add(({ rows, removed, deleted = [] }) => {
      const { state, kinds } = mirror.sync;
      if (this.#missingSince !== undefined) this.#kindMissedAt = this.now();
      const missesKind = kinds.some((kind) => kind.state === "unreachable");
      this.#missingSince = missesKind ? (this.#missingSince ?? this.now()) : undefined;
      for (const ref of removed) this.#remove(rowKey(ref));
      for (const ref of deleted) this.#recordDeletion(rowKey(ref));
      for (const row of rows) this.#take(row);
      this.#forget();
      this.#wasSynced = state === "synced" || state === "degraded";
      if (this.#wasSynced) this.#startedAt ??= this.now();
    });
  }

  /** When the cluster was first listed. */
  get startedAt(): number | undefined {
    return this.#startedAt;
  }

  get timelines(): Timeline[] {
    this.#forget();
    return [...this.#timelines.values()];
  }

  /** Undefined unless it is a top-level object. */
  historyOf(status: Status): History | undefined {
    const key = rowKey(status.ref);
    const timeline = this.#removed.has(key) ? undefined : this.#timelines.get(key);
    return timeline && { ...status, ...timeline.asOf(this.now()) };
  }

  /** The histories of the deleted objects that pass the test. */
  deleted(matches: (ref: Ref) => boolean): History[] {
    this.#forget();
    return [...this.#removed.keys()].flatMap((key) => {
      const timeline = this.#timelines.get(key);
      const last = timeline?.latest;
      if (!timeline || last?.event !== "deleted" || !matches(last.status.ref)) return [];
      return [{ ...last.status, ...timeline.asOf(this.now()) }];
    });
  }

  now(): number {
    const { takenAt } = this.#mirror.sync;
    return takenAt ? Date.parse(takenAt) : Date.now();
  }

  /**
   * Around a reconnect, some kinds are current while others are still as they were, and deadlines have run out on
   * objects that have long moved on. So a failure then is recorded only once it has outlasted that.
   */
  #take(row: Row): void {
    const key = rowKey(row.status.ref);
    const { state } = row.status;
    const now = this.now();
    this.#removed.delete(key);
    const before = this.#timelines.get(key)?.latest?.status.state;
    const isLosingKinds = now - (this.#missingSince ?? -Infinity) < longestReconnectMs;
    const isInDoubt = before === "unknown" || (isLosingKinds && before !== undefined && before !== "failing");
    if (state === "unknown") this.#doubts.delete(key);
    else if (isInDoubt && !this.#doubts.has(key)) {
      this.#doubts.set(key, { at: now });
      this.#review ??= setInterval(() => this.#settleDoubts(), lagMs / 3).unref();
    }
    const doubt = this.#doubts.get(key);
    if (doubt) doubt.failure = state === "failing" ? { row, at: doubt.failure?.at ?? now } : undefined;
    if (!doubt?.failure) this.#record(row, now);
  }

  #settleDoubts(): void {
    const now = Date.now();
    const isSettled = this.#missingSince === undefined && now - this.#kindMissedAt >= lagMs;
    for (const [key, { at, failure }] of this.#doubts) {
      if (now - at < (isSettled ? lagMs : longestReconnectMs)) continue;
      this.#doubts.delete(key);
      if (failure) this.#record(failure.row, failure.at);
    }
    if (this.#doubts.size > 0) return;
    clearInterval(this.#review);
    this.#review = undefined;
  }

  #record(row: Row, at: number): void {
    const key = rowKey(row.status.ref);
    const timeline = this.#timelines.get(key) ?? new Timeline(row.uid, !this.#wasSynced);
    this.#timelines.set(key, timeline);
    if (timeline.uid !== row.uid) this.#recordDeletion(key, at);
    const previous = timeline.latest?.status;
    const transition = timeline.record(row, at);
    if (transition && (previous ?? this.#wasSynced)) this.onTransition?.(transition, previous);
  }

  #recordDeletion(key: string, at = this.now()): void {
    const timeline = this.#timelines.get(key);
    const previous = timeline?.latest?.status;
    const transition = timeline?.recordDeletion(at);
    if (transition) this.onTransition?.(transition, previous);
  }

  #remove(key: string): void {
    this.#doubts.delete(key);
    if (!this.#removed.has(key)) this.#removed.set(key, this.now());
  }

  #forget(): void {
    for (const [key, at] of this.#removed) {
      if (this.#removed.size <= remembered.objects && this.now() - at < remembered.ms) return;
      this.#removed.delete(key);
      this.#timelines.delete(key);
    }
  }
}
