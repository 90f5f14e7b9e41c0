import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "@muster/engine";
import type { Report } from "./protocol.js";
import { Thread } from "./thread.js";
import type { ThreadListener, ThreadOptions } from "./thread.js";

export interface PlacedCluster extends Omit<ThreadListener, "onDeath"> {
  readonly name: string;
}

/** Some clusters, and the thread that runs them now. */
interface Slot {
  readonly clusters: Set<PlacedCluster>;
  thread?: Thread | undefined;
  diedAt: number;
}

/** A second death within this time is no accident. */
const crashLoopWindowMs = 10 * 60_000;
/** Halving finds one culprit among a thousand clusters with ten more threads. */
const mostExtraSlots = 16;
const closeTimeoutMs = 5000;

/**
 * Decides which thread each cluster runs in. A dead worker's clusters go to its successor, which keeps the spread even
 * and a culprit away from the others. If that dies too they are halved, and so on until the culprit is alone.
 */
export class WorkerPool {
  readonly #slots: Slot[] = [];
  readonly #slotOf = new Map<PlacedCluster, Slot>();
  readonly #workers: number;
  readonly #options: ThreadOptions;
  readonly #logger: Logger;

  constructor(workers: number, options: ThreadOptions, logger: Logger) {
    this.#workers = workers;
    this.#options = options;
    this.#logger = logger;
  }

  get loads(): { readonly clusters: readonly string[]; readonly report: Report | undefined }[] {
    return this.#slots.map(({ clusters, thread }) => ({
      clusters: [...clusters].map(({ name }) => name),
      report: thread?.report,
    }));
  }

  threadFor(cluster: PlacedCluster): Thread {
    const slot = this.#slotOf.get(cluster) ?? this.#move(cluster, this.#leastLoaded());
    return (slot.thread ??= new Thread(this.#options, {
      onReport: (report) => slot.clusters.forEach((one) => one.onReport(report)),
      onUnresponsive: () => slot.clusters.forEach((one) => one.onUnresponsive()),
      onDeath: (why) => this.#onDeath(slot, why),
    }));
  }

  /** The cluster must have stopped. */
  async release(cluster: PlacedCluster): Promise<void> {
    const slot = this.#slotOf.get(cluster);
    this.#slotOf.delete(cluster);
    if (!slot?.clusters.delete(cluster) || slot.clusters.size > 0) return;
    this.#slots.splice(this.#slots.indexOf(slot), 1);
    await slot.thread?.close(sleep(closeTimeoutMs, undefined, { ref: false }));
  }

  async close(deadline: Promise<unknown>): Promise<void> {
    this.#slotOf.clear();
    await Promise.all(this.#slots.splice(0).map(async ({ thread }) => thread?.close(deadline)));
  }

  #leastLoaded(): Slot {
    const healthy = this.#slots.filter((slot) => !diedRecently(slot));
    const [least] = (healthy.length > 0 ? healthy : this.#slots).toSorted((a, b) => a.clusters.size - b.clusters.size);
    const wantsMore = this.#slots.length < this.#workers || (healthy.length === 0 && this.#mayGrow);
    return least && !wantsMore ? least : this.#open(-Infinity);
  }

  get #mayGrow(): boolean {
    return this.#slots.length < this.#workers + mostExtraSlots;
  }

  #open(diedAt: number): Slot {
    const slot = { clusters: new Set<PlacedCluster>(), diedAt };
    this.#slots.push(slot);
    return slot;
  }

  #move(cluster: PlacedCluster, slot: Slot): Slot {
    this.#slotOf.get(cluster)?.clusters.delete(cluster);
    this.#slotOf.set(cluster, slot);
    slot.clusters.add(cluster);
    return slot;
  }

  #onDeath(slot: Slot, why: string): void {
    const again = diedRecently(slot);
    const clusters = [...slot.clusters];
    slot.thread = undefined;
    slot.diedAt = performance.now();
    this.#logger.error({ detail: why, clusters: clusters.length }, "worker died");
    if (!again) return;
    if (clusters.length === 1) {
      this.#logger.error({ cluster: clusters[0]?.name }, "cluster keeps killing its worker, and is isolated");
    } else if (this.#mayGrow) {
      const other = this.#open(slot.diedAt);
      for (const cluster of clusters.slice(0, clusters.length / 2)) this.#move(cluster, other);
    }
  }
}

function diedRecently({ diedAt }: Slot): boolean {
  return performance.now() - diedAt < crashLoopWindowMs;
}
