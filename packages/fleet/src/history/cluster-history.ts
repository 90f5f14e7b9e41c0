import type { History, Status, Transition } from "@muster/api/fleet";
import { rowKey } from "@muster/engine";
import type { Row } from "@muster/engine";
import type { Mirror } from "../members/mirror.js";
import { Timeline } from "./timeline.js";

/** The timelines of one cluster's top-level objects. They outlive its workers, and end with their objects. */
export class ClusterHistory {
  /** Not told of the objects that were there when the cluster was first listed. */
  onTransition: ((transition: Transition, previous: Status | undefined) => void) | undefined;
  readonly #mirror: Mirror;
  readonly #timelines = new Map<string, Timeline>();
  #wasSynced = false;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
    mirror.listeners.add(({ rows, removed }) => {
      for (const row of rows) this.#record(row);
      for (const ref of removed) this.#timelines.delete(rowKey(ref));
      this.#wasSynced = mirror.sync.state === "synced" || mirror.sync.state === "degraded";
    });
  }

  /** Undefined unless it is a top-level object. */
  historyOf(status: Status): History | undefined {
    const timeline = this.#timelines.get(rowKey(status.ref));
    return timeline && { ...status, ...timeline.asOf(this.#now()) };
  }

  #record(row: Row): void {
    const key = rowKey(row.status.ref);
    const known = this.#timelines.get(key);
    const timeline = known?.uid === row.uid ? known : new Timeline(row.uid, !this.#wasSynced);
    this.#timelines.set(key, timeline);
    const previous = timeline.latest?.status;
    const transition = timeline.record(row, this.#now());
    if (transition && (previous ?? this.#wasSynced)) this.onTransition?.(transition, previous);
  }

  #now(): number {
    const { takenAt } = this.#mirror.sync;
    return takenAt ? Date.parse(takenAt) : Date.now();
  }
}
