import { setTimeout as sleep } from "node:timers/promises";
import { FleetError, refKey } from "@muster/api/fleet";
import type { CallOptions, ClusterInfo, Filter, Fleet, Status } from "@muster/api/fleet";
import { deepEqual } from "@muster/predicates";

export type KnownCluster = Pick<ClusterInfo, "name" | "server">;

/** The clusters that members may be in. */
export interface Reach {
  clusters(options: CallOptions): Promise<readonly KnownCluster[]>;
  fleetOf(cluster: string): Promise<Fleet>;
}

/** The objects of one kind in one namespace, or without a kind the top-level ones. */
export type Place = { readonly cluster: string } & Pick<Filter, "kind" | "namespace">;

/** What is known of a place. */
export class Listed {
  /** By `refKey`. */
  readonly statuses = new Map<string, Status>();
  /** Only while it is `complete` does the lack of a status mean that there is no such object. */
  state: "loading" | "complete" | "partial" = "loading";
  /** Rises with each change. */
  version = 0;
  readonly stop = new AbortController();
}

const retryMs = 3000;

/** The statuses that one call's releases need, each place asked for once. With `follows` they are kept current. */
export class MemberStatuses {
  /** Undefined until they have been listed. */
  clusters: readonly KnownCluster[] | undefined;
  readonly #reach: Reach;
  readonly #options: CallOptions & { readonly signal: AbortSignal };
  readonly #follows: boolean;
  readonly #places = new Map<string, Listed>();
  #hasChanged = false;
  #wake: () => void = () => undefined;

  constructor(reach: Reach, options: CallOptions & { readonly signal: AbortSignal }, follows: boolean) {
    this.#reach = reach;
    this.#options = options;
    this.#follows = follows;
    options.signal.addEventListener("abort", () => {
      this.keepOnly(new Set());
      this.noteChange();
    });
    void this.#repeat(options.signal, () => this.#listClusters());
  }

  at(place: Place): Listed {
    this.#options.signal.throwIfAborted();
    const key = JSON.stringify([place.cluster, place.kind, place.namespace]);
    const known = this.#places.get(key);
    if (known) return known;
    const listed = new Listed();
    this.#places.set(key, listed);
    void this.#repeat(listed.stop.signal, () => this.#load(place, listed));
    return listed;
  }

  keepOnly(used: ReadonlySet<Listed>): void {
    for (const [key, listed] of this.#places) {
      if (used.has(listed)) continue;
      this.#places.delete(key);
      listed.stop.abort();
    }
  }

  /** Resolves once anything has changed since it last did. */
  async changed(): Promise<void> {
    if (!this.#hasChanged) await new Promise<void>((resolve) => (this.#wake = resolve));
    this.#hasChanged = false;
    this.#options.signal.throwIfAborted();
  }

  noteChange(): void {
    this.#hasChanged = true;
    this.#wake();
  }

  async #repeat(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    do await work();
    while (this.#follows && (await sleep(retryMs, true, { signal }).catch(() => false)));
  }

  async #listClusters(): Promise<void> {
    const clusters = await this.#reach.clusters(this.#options).then(
      (all) => all.map(({ name, server }) => ({ name, server })),
      () => this.clusters ?? [],
    );
    if (deepEqual(clusters, this.clusters)) return;
    this.clusters = clusters;
    this.noteChange();
  }

  async #load({ cluster, ...within }: Place, listed: Listed): Promise<void> {
    const filter = { clusters: [cluster], ...within };
    const options = { ...this.#options, signal: listed.stop.signal };
    const update = (state: Listed["state"]): void => {
      listed.state = state;
      listed.version++;
      this.noteChange();
    };
    try {
      const fleet = await this.#reach.fleetOf(cluster);
      if (!this.#follows) {
        const { items, unsynced } = await fleet.listStatuses(filter, options);
        for (const status of items) listed.statuses.set(refKey(status.ref), status);
        update(unsynced.length > 0 ? "partial" : "complete");
        return;
      }
      for await (const event of fleet.watchStatuses(filter, options)) {
        if (event.type === "status") listed.statuses.set(refKey(event.status.ref), event.status);
        if (event.type === "removed") listed.statuses.delete(refKey(event.ref));
        update(event.type !== "synced" ? listed.state : event.unsynced.length > 0 ? "partial" : "complete");
      }
      throw new FleetError("unavailable", "the watch has ended");
    } catch (error) {
      listed.statuses.clear();
      // That is how a cluster says that it lacks a kind.
      update(FleetError.from(error).code === "invalid-argument" ? "complete" : "partial");
    }
  }
}
