import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "@muster/engine";
import type { Report } from "./protocol.js";
import { Thread } from "./thread.js";
import type { ThreadOptions } from "./thread.js";

export interface Tenant {
  readonly name: string;
  onReport(report: Report): void;
}

/** Some clusters that share a thread, and its successors. */
interface Lane {
  readonly tenants: Set<Tenant>;
  thread?: Thread | undefined;
  diedAt: number;
}

/** A second death within this time is no accident. */
const suspicionMs = 10 * 60_000;
/** Halving finds one culprit among a thousand clusters with ten more threads. */
const mostExtraLanes = 16;
const closeTimeoutMs = 5000;

/**
 * Decides which thread each cluster runs in. A dead worker's clusters go to its successor, which keeps the spread even
 * and a culprit away from the others. If that dies too they are halved, and so on until the culprit is alone.
 */
export class Lanes {
  readonly #lanes: Lane[] = [];
  readonly #laneOf = new Map<Tenant, Lane>();
  readonly #workers: number;
  readonly #options: ThreadOptions;
  readonly #logger: Logger;

  constructor(workers: number, options: ThreadOptions, logger: Logger) {
    this.#workers = workers;
    this.#options = options;
    this.#logger = logger;
  }

  get loads(): { readonly clusters: readonly string[]; readonly report: Report | undefined }[] {
    return this.#lanes.map(({ tenants, thread }) => ({
      clusters: [...tenants].map(({ name }) => name),
      report: thread?.report,
    }));
  }

  threadFor(tenant: Tenant): Thread {
    const lane = this.#laneOf.get(tenant) ?? this.#move(tenant, this.#roomiest());
    return (lane.thread ??= new Thread(
      this.#options,
      (report) => lane.tenants.forEach((one) => one.onReport(report)),
      (why) => this.#bury(lane, why),
    ));
  }

  /** The tenant must have stopped. */
  async release(tenant: Tenant): Promise<void> {
    const lane = this.#laneOf.get(tenant);
    this.#laneOf.delete(tenant);
    if (!lane?.tenants.delete(tenant) || lane.tenants.size > 0) return;
    this.#lanes.splice(this.#lanes.indexOf(lane), 1);
    await lane.thread?.close(sleep(closeTimeoutMs, undefined, { ref: false }));
  }

  async close(deadline: Promise<unknown>): Promise<void> {
    this.#laneOf.clear();
    await Promise.all(this.#lanes.splice(0).map(async ({ thread }) => thread?.close(deadline)));
  }

  #roomiest(): Lane {
    const healthy = this.#lanes.filter((lane) => !isSuspect(lane));
    const [roomiest] = (healthy.length > 0 ? healthy : this.#lanes).toSorted((a, b) => a.tenants.size - b.tenants.size);
    const wantsMore = this.#lanes.length < this.#workers || (healthy.length === 0 && this.#mayGrow);
    return roomiest && !wantsMore ? roomiest : this.#open(-Infinity);
  }

  get #mayGrow(): boolean {
    return this.#lanes.length < this.#workers + mostExtraLanes;
  }

  #open(diedAt: number): Lane {
    const lane = { tenants: new Set<Tenant>(), diedAt };
    this.#lanes.push(lane);
    return lane;
  }

  #move(tenant: Tenant, lane: Lane): Lane {
    this.#laneOf.get(tenant)?.tenants.delete(tenant);
    this.#laneOf.set(tenant, lane);
    lane.tenants.add(tenant);
    return lane;
  }

  #bury(lane: Lane, why: string): void {
    const again = isSuspect(lane);
    const tenants = [...lane.tenants];
    lane.thread = undefined;
    lane.diedAt = performance.now();
    this.#logger.error({ detail: why, clusters: tenants.length }, "worker died");
    if (!again) return;
    if (tenants.length === 1) {
      this.#logger.error({ cluster: tenants[0]?.name }, "cluster keeps killing its worker, and is isolated");
    } else if (this.#mayGrow) {
      const other = this.#open(lane.diedAt);
      for (const tenant of tenants.slice(0, tenants.length / 2)) this.#move(tenant, other);
    }
  }
}

function isSuspect({ diedAt }: Lane): boolean {
  return performance.now() - diedAt < suspicionMs;
}
