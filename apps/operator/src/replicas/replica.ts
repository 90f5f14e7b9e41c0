import { setTimeout as sleep } from "node:timers/promises";
import { FleetError } from "@muster/api/fleet";
import type { Logger } from "@muster/engine";
import { monotonicMs, WriteDeadline } from "@muster/fleet/workers";
import { ApiError, isNewer, within } from "@muster/kube";
import type { LiveSource } from "@muster/kube";
import { evict, LeaseView, OwnLease } from "@muster/kube/leases";
import type { LeaseGroup, ReplicaRecord } from "@muster/kube/leases";
import { deepEqual } from "@muster/predicates";
import { nextMoves, sharers } from "./moves.js";

export interface ReplicaOptions extends Omit<ReplicaRecord, "claims"> {
  readonly hub: LiveSource;
  readonly group: LeaseGroup;
}

/** The operator, as its replica steers it. It calls `wake` when any of these three has changed. */
export interface Host {
  inventory(): string[];
  running(): string[];
  stopping(): string[];
  start(cluster: string, writeDeadline: WriteDeadline): void;
  stop(cluster: string, why: string): void;
  /** Says why a cluster is not run here. */
  markElsewhere(cluster: string, why: string): void;
}

/** The time under one Lease. Clusters that were started in it can never write in another. */
interface Membership {
  readonly lease: OwnLease;
  readonly writeDeadline: WriteDeadline;
  /** The Lease's version when its claims last changed. Undefined after a write whose outcome is not known. */
  claimedAt: string | undefined;
  renewAt: number;
}

/** As parts of the Lease's duration. The last third is the margin for a write that is already on its way. */
const renewEvery = 1 / 5;
const writeFor = 2 / 3;
/** Changes that come together make one write. */
const gatherMs = 25;

/** Keeps a Lease on the hub, and runs this replica's share of the clusters. */
export class Replica {
  readonly #options: ReplicaOptions;
  readonly #host: Host;
  readonly #logger: Logger;
  readonly #leaving = new AbortController();
  readonly #view: LeaseView;
  readonly #durationMs: number;
  #membership: Membership | undefined;
  #woken = new AbortController();
  #loop: Promise<void> | undefined;
  #warning: string | undefined;

  constructor(options: ReplicaOptions, host: Host, logger: Logger) {
    this.#options = options;
    this.#host = host;
    this.#logger = logger;
    this.#durationMs = options.durationSeconds * 1000;
    this.#view = new LeaseView(options.hub, options.group, this.#leaving.signal);
    this.#view.listeners.add(() => this.wake());
  }

  /** Rejects if the first attempt fails, since that is most likely a mistake in the settings. Later ones are repeated. */
  async join(): Promise<void> {
    await this.#view.listed;
    await this.#enter().catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      const code = error.status === 404 || error.status === 422 ? "invalid-argument" : "unavailable";
      throw new FleetError(code, `cannot create a Lease on the hub: ${error.message}`, { cause: error });
    });
    this.#loop = this.#run();
  }

  wake(): void {
    this.#woken.abort();
  }

  /** Hands over whatever has stopped by the time of `stopped`. The rest stays claimed until the Lease expires. */
  async leave(stopped: Promise<unknown>): Promise<void> {
    this.#leaving.abort();
    this.wake();
    await Promise.all([this.#loop, stopped]);
    const { hub, group } = this.#options;
    const { lease, writeDeadline } = this.#membership ?? {};
    writeDeadline?.revoke();
    const claims = this.#host.stopping();
    const signal = AbortSignal.timeout(this.#durationMs * renewEvery);
    try {
      const isReleased = await lease?.write({ ...this.#options, identity: "", claims }, signal);
      if (lease && isReleased && claims.length === 0) await evict(hub, group, lease.latest, signal);
    } catch (error) {
      this.#warn("cannot release the Lease; the others take over when it expires", error);
    }
  }

  async #run(): Promise<void> {
    const { signal } = this.#leaving;
    const isLeaving = (): boolean => signal.aborted;
    while (!isLeaving()) {
      this.#woken = new AbortController();
      try {
        if (this.#membership) await this.#step(this.#membership);
        // What is left of the last membership must not show as claims in the next.
        else if (this.#host.stopping().length === 0) await this.#enter();
        const idleMs = this.#membership ? Math.max(0, this.#membership.renewAt - monotonicMs()) : gatherMs;
        await sleep(idleMs, undefined, { signal: this.#woken.signal }).catch(() => sleep(gatherMs));
      } catch (error) {
        if (!isLeaving()) this.#warn("cannot update the Leases; writing pauses unless a renewal succeeds", error);
        await sleep((this.#durationMs * renewEvery) / 2, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  async #enter(): Promise<void> {
    const { hub, group, identity, address } = this.#options;
    const lease = await this.#ask((signal) => OwnLease.create(hub, group, { ...this.#options, claims: [] }, signal));
    this.#membership = {
      lease,
      writeDeadline: new WriteDeadline(),
      claimedAt: lease.latest.resourceVersion,
      renewAt: 0,
    };
    this.#logger.info({ lease: lease.latest.name, identity, address }, "joined the replicas");
  }

  async #step(membership: Membership): Promise<void> {
    const { lease, writeDeadline, claimedAt } = membership;
    const own = this.#view.leases.find(({ name }) => name === lease.latest.name);
    const isCurrent =
      own?.state === "held" &&
      claimedAt !== undefined &&
      !isNewer(claimedAt, own.resourceVersion) &&
      !this.#view.trouble;
    const mayAct = isCurrent && writeDeadline.remainingMs > 0;
    const claims = mayAct ? this.#move(membership) : this.#busyOr(lease.latest.claims);
    const isDue = monotonicMs() >= membership.renewAt || own?.state === "deleted";
    if (isDue || !deepEqual(claims, lease.latest.claims)) await this.#renew(membership, claims);
    else if (mayAct) await this.#evictExpired(own.name);
  }

  /** Without a view to go by, nothing changes hands. The Lease may have been edited, so it alone will not do. */
  #busyOr(claims: readonly string[]): string[] {
    return [...new Set([...claims, ...this.#host.running(), ...this.#host.stopping()])].sort();
  }

  /** Gives the claims that are called for. */
  #move({ lease, writeDeadline }: Membership): readonly string[] {
    const host = this.#host;
    const { leases } = this.#view;
    const self = lease.latest.name;
    const [running, stopping] = [new Set(host.running()), new Set(host.stopping())];
    const { start, stop, claims, elsewhere } = nextMoves({
      self,
      leases,
      running,
      stopping,
      inventory: host.inventory(),
    });
    for (const cluster of stop) host.stop(cluster, elsewhere.get(cluster) ?? "it is being handed over");
    for (const cluster of start) host.start(cluster, writeDeadline);
    for (const [cluster, why] of elsewhere) host.markElsewhere(cluster, why);
    if (start.length + stop.length > 0) this.#logger.info({ started: start, stopped: stop }, "share changed");

    if (sharers(leases).some(({ name }) => name === self)) this.#warning = undefined;
    else this.#warn("an older Lease has this identity; standing by until it goes");
    return claims;
  }

  async #renew(membership: Membership, claims: readonly string[]): Promise<void> {
    const { lease, writeDeadline } = membership;
    const unchangedAt = deepEqual(claims, lease.latest.claims) ? membership.claimedAt : undefined;
    membership.claimedAt = undefined;
    // Nobody can have seen this renewal before it was sent, however late its answer is.
    const sentAt = monotonicMs();
    if (!(await this.#ask((signal) => lease.write({ ...this.#options, claims }, signal)))) {
      this.#abandon(membership);
      return;
    }
    if (writeDeadline.remainingMs <= 0) this.#view.forgive();
    writeDeadline.extendTo(sentAt + this.#durationMs * writeFor);
    membership.claimedAt = unchangedAt ?? lease.latest.resourceVersion;
    membership.renewAt = sentAt + this.#durationMs * renewEvery;
    this.wake();
  }

  async #evictExpired(self: string): Promise<void> {
    const { hub, group } = this.#options;
    const expired = this.#view.leases.find(({ name, state }) => state === "expired" && name !== self);
    if (expired && (await this.#ask((signal) => evict(hub, group, expired, signal)))) {
      this.#logger.warn({ lease: expired.name, identity: expired.identity }, "evicted a replica whose Lease expired");
    }
  }

  #abandon({ lease, writeDeadline }: Membership): void {
    writeDeadline.revoke();
    this.#membership = undefined;
    for (const cluster of this.#host.running()) this.#host.stop(cluster, "this replica has lost its Lease");
    this.#logger.warn({ lease: lease.latest.name }, "lost the Lease; joining afresh");
  }

  /** A request that hangs must leave time for another before the write deadline. */
  #ask<T>(request: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const limitMs = Math.max(1000, this.#durationMs * renewEvery);
    return within([this.#leaving.signal], async (scope) => {
      const late = (): void => scope.abort(new FleetError("unavailable", `the hub did not answer in ${limitMs} ms`));
      const timer = setTimeout(late, limitMs);
      return request(scope.signal).finally(() => clearTimeout(timer));
    });
  }

  /** Once, for as long as the trouble lasts. */
  #warn(message: string, error?: unknown): void {
    if (message === this.#warning) return;
    this.#warning = message;
    this.#logger.warn(error === undefined ? {} : { detail: FleetError.from(error).message }, message);
  }
}
