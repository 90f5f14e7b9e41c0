import type { History, Ref, Status, Transition } from "@muster/api/fleet";
import { lagMs, rowKey } from "@muster/engine";
import type { Row } from "@muster/engine";
import type { Mirror } from "../members/mirror.js";
import { Timeline } from "./timeline.js";

/** How long, and of how many objects, a history outlives its row. */
export const remembered = { ms: 24 * 3_600_000, objects: 200 };

/** Kinds come back one by one, each after its own back-off. One that stays away must not keep a failure out for ever. */
const longestReconnectMs = 60_000;

/** An object that has just come back into sight. */
interface Return {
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
  readonly #returns = new Map<string, Return>();
  #review: NodeJS.Timeout | undefined;
  #kindMissedAt = -Infinity;
  #missesKind = false;
  #wasSynced = false;
  #startedAt: number | undefined;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
    mirror.listeners.add(({ rows, removed, deleted = [] }) => {
      const { state, kinds } = mirror.sync;
      if (this.#missesKind) this.#kindMissedAt = this.now();
      this.#missesKind = kinds.some((kind) => kind.state === "unreachable");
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
   * After a reconnect, some kinds are current while others are still as they were, and deadlines have run out on
   * objects that have long moved on. So a failure then is recorded only once it has outlasted that.
   */
  #take(row: Row): void {
    const key = rowKey(row.status.ref);
    const { state } = row.status;
    const now = this.now();
    this.#removed.delete(key);
    if (state === "unknown") this.#returns.delete(key);
    else if (this.#timelines.get(key)?.latest?.phase === "unseen" && !this.#returns.has(key)) {
      this.#returns.set(key, { at: now });
      this.#review ??= setInterval(() => this.#settleReturns(), lagMs / 3).unref();
    }
    const back = this.#returns.get(key);
    if (back) back.failure = state === "failing" ? { row, at: back.failure?.at ?? now } : undefined;
    if (!back?.failure) this.#record(row, now);
  }

  #settleReturns(): void {
    const now = Date.now();
    const isSettled = !this.#missesKind && now - this.#kindMissedAt >= lagMs;
    for (const [key, { at, failure }] of this.#returns) {
      if (now - at < (isSettled ? lagMs : longestReconnectMs)) continue;
      this.#returns.delete(key);
      if (failure) this.#record(failure.row, failure.at);
    }
    if (this.#returns.size > 0) return;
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
    this.#returns.delete(key);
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
