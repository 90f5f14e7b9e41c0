import { SourceError } from "../source.js";
import type { SourceEvent, Source } from "../source.js";
import { decodeLease, leasesOf } from "./record.js";
import type { LeaseGroup, ReplicaLease } from "./record.js";

export interface SeenLease extends ReplicaLease {
  /**
   * `expired`: it has not changed for its duration, by this process's clock. `deleted`: it went before that, as by
   * hand, and its holder may not have noticed. It is shown until it would have expired.
   */
  readonly state: "held" | "expired" | "deleted";
}

const longestTimerMs = 2 ** 31 - 1;

/** A group's Leases. They change in the hub's order, so whoever sees their own write has seen every earlier one. */
export class LeaseView {
  readonly listeners = new Set<() => void>();
  /** Resolves after the first list. Rejects if that fails. */
  readonly listed: Promise<void>;
  readonly #leases = new Map<string, SeenLease>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #trouble: SourceError | undefined;

  constructor(hub: Pick<Source, "follow">, group: LeaseGroup, signal: AbortSignal) {
    this.listed = new Promise((resolve, reject) => {
      const settle = (): void => (this.#trouble ? reject(this.#trouble) : resolve());
      this.listeners.add(settle);
      this.#follow(hub.follow(leasesOf(group), (object) => object, signal)).catch(reject);
    });
    signal.addEventListener("abort", () => this.#timers.forEach(clearTimeout));
  }

  /** While there is `trouble`, as they were last seen. */
  get leases(): readonly SeenLease[] {
    return [...this.#leases.values()];
  }

  get trouble(): SourceError | undefined {
    return this.#trouble;
  }

  /** Gives every holder its whole duration anew. For after an outage of the hub, in which none could renew. */
  forgive(): void {
    for (const lease of this.#leases.values()) if (lease.state !== "deleted") this.#hold(lease);
  }

  async #follow(changes: AsyncIterable<SourceEvent>): Promise<void> {
    for await (const change of changes) {
      this.#take(change);
      this.#tell();
    }
  }

  #take(change: SourceEvent): void {
    switch (change.type) {
      case "listed": {
        const leases = change.objects.map(decodeLease);
        const names = new Set(leases.map(({ name }) => name));
        for (const name of this.#leases.keys()) if (!names.has(name)) this.#delete(name);
        for (const lease of leases) this.#see(lease);
        if (this.#trouble) this.forgive();
        this.#trouble = undefined;
        return;
      }
      case "applied":
        return this.#see(decodeLease(change.object));
      case "deleted":
        return this.#delete(change.object.metadata.name);
      // Renewals that come late would make their holders look dead.
      case "lagging":
        this.#trouble = new SourceError("unreachable", `cannot follow the replicas' Leases: ${change.message}`);
        return;
      case "caught-up":
        this.forgive();
        this.#trouble = undefined;
        return;
      case "lost":
        this.#trouble = new SourceError(change.reason, `cannot follow the replicas' Leases: ${change.message}`);
        return;
      case "unserved":
      case "omitted":
        this.#trouble = new SourceError("unreachable", "the hub does not serve Leases");
    }
  }

  #see(lease: ReplicaLease): void {
    if (this.#leases.get(lease.name)?.resourceVersion !== lease.resourceVersion) this.#hold(lease);
  }

  #hold(lease: ReplicaLease): void {
    const { name, durationSeconds } = lease;
    this.#leases.set(name, { ...lease, state: "held" });
    clearTimeout(this.#timers.get(name));
    const expire = (): void => {
      if (this.#leases.get(name)?.state === "deleted") this.#forget(name);
      else this.#leases.set(name, { ...lease, state: "expired" });
      this.#tell();
    };
    this.#timers.set(name, setTimeout(expire, Math.min(durationSeconds * 1000, longestTimerMs)));
  }

  #delete(name: string): void {
    const lease = this.#leases.get(name);
    if (lease && lease.state !== "expired" && lease.claims.length > 0) {
      this.#leases.set(name, { ...lease, state: "deleted" });
    } else {
      this.#forget(name);
    }
  }

  #forget(name: string): void {
    clearTimeout(this.#timers.get(name));
    this.#timers.delete(name);
    this.#leases.delete(name);
  }

  #tell(): void {
    for (const listener of this.listeners) listener();
  }
}
