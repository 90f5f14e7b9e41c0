import { isDeepStrictEqual } from "node:util";
import {
  findDestination,
  FleetError,
  listed,
  type ClusterInfo,
  type Fleet,
  type Ref,
  type Release,
} from "@muster/api/fleet";
import pLimit from "p-limit";
import type { Right } from "../access/hub.js";
import { limits } from "../limits.js";
import { withSafeErrors } from "./errors.js";

export interface Caller {
  readonly name: string;
  /** How often an open stream asks again. */
  readonly recheckMs: number;
  /** Rejects if there is no telling. */
  may(right: Right): Promise<boolean>;
}

/** An empty namespace stands for the whole cluster, and for what is cluster-scoped. */
export type Place = Pick<Ref, "cluster" | "namespace">;

/** What a caller may see, for the length of one call. It asks each question once, so an answer hangs together. */
export class Viewer {
  readonly #fleet: Fleet;
  readonly #caller: Caller;
  readonly #signal: AbortSignal | undefined;
  readonly #slots = pLimit(limits.reviewsPerCall);
  readonly #rights = new Map<string, { readonly right: Right; readonly granted: Promise<boolean> }>();
  readonly #places = new Map<string, Promise<boolean>>();
  #fleetClusters: Promise<ReadonlyMap<string, ClusterInfo>> | undefined;
  #clusters: Promise<readonly string[]> | undefined;

  constructor(fleet: Fleet, caller: Caller, signal: AbortSignal | undefined) {
    this.#fleet = fleet;
    this.#caller = caller;
    this.#signal = signal;
  }

  async seesEverything(): Promise<boolean> {
    return (await this.#may({ resource: "clusters" })) && this.#may({ resource: "statuses" });
  }

  async knows(cluster: string): Promise<boolean> {
    return (await this.#may({ resource: "clusters" })) || this.#may({ resource: "clusters", cluster });
  }

  sees({ cluster, namespace }: Place): Promise<boolean> {
    const key = `${namespace}/${cluster}`;
    const seen = this.#places.get(key) ?? this.#decide({ cluster, namespace });
    this.#places.set(key, seen);
    return seen;
  }

  /** The clusters to put a request to; never empty, which would mean all. One that is hidden is as if not there. */
  async select(asked: readonly string[] = [], namespace?: string): Promise<readonly string[]> {
    const known = await (this.#clusters ??= this.#knownClusters());
    const { name } = this.#caller;
    if (known.length === 0) throw new FleetError("permission-denied", `${name} may not see any cluster`);
    const names = new Set(known);
    const stray = asked.find((cluster) => !names.has(cluster));
    if (stray !== undefined) {
      const message = `no cluster ${JSON.stringify(stray)} among those that ${name} may see: ${listed(known)}`;
      throw new FleetError("not-found", message);
    }
    const chosen = asked.length > 0 ? [...new Set(asked)] : known;
    if (!namespace) return chosen;
    const open = await keep(chosen, (cluster) => this.sees({ cluster, namespace }));
    if (open.length > 0) return open;
    throw new FleetError("permission-denied", `${name} may not see namespace ${JSON.stringify(namespace)}`);
  }

  /** The API server's URL, and its host and port alone: they are for those who may see the whole cluster. */
  async addressesOf(cluster: string): Promise<string[]> {
    const server = (await this.#allClusters()).get(cluster)?.server ?? "";
    return URL.canParse(server) ? [server, new URL(server).host] : [];
  }

  /** The cluster that a release's destination means, if the caller may know of it. */
  async clusterAt(destination: NonNullable<Release["destination"]>): Promise<string | undefined> {
    const known = new Set(await (this.#clusters ??= this.#knownClusters()));
    const clusters = [...(await this.#allClusters()).values()].filter(({ name }) => known.has(name));
    return findDestination(clusters, destination);
  }

  /** Whether any answer that this viewer has relied on would now be different. */
  async isOutdated(): Promise<boolean> {
    const now = new Viewer(this.#fleet, this.#caller, this.#signal);
    const changes = await Promise.all(
      [...this.#rights.values()].map(async ({ right, granted }) => (await granted) !== (await now.#may(right))),
    );
    if (changes.includes(true)) return true;
    return this.#clusters !== undefined && !isDeepStrictEqual(await this.#clusters, await now.#knownClusters());
  }

  async #knownClusters(): Promise<string[]> {
    return keep([...(await this.#allClusters()).keys()], (cluster) => this.knows(cluster));
  }

  #allClusters(): Promise<ReadonlyMap<string, ClusterInfo>> {
    return (this.#fleetClusters ??= withSafeErrors(this.#fleet.listClusters({ signal: this.#signal })).then(
      (clusters) => new Map(clusters.map((cluster) => [cluster.name, cluster])),
    ));
  }

  /** From the widest right to the narrowest, so that one answer serves for many places. */
  async #decide({ cluster, namespace }: Place): Promise<boolean> {
    if (!(await this.knows(cluster))) return false;
    const scopes = [{}, { cluster }, ...(namespace === "" ? [] : [{ namespace }, { cluster, namespace }])];
    for (const scope of scopes) if (await this.#may({ resource: "statuses", ...scope })) return true;
    return false;
  }

  #may(right: Right): Promise<boolean> {
    const key = JSON.stringify(right);
    const asked = this.#rights.get(key) ?? { right, granted: this.#slots(() => this.#ask(right)) };
    this.#rights.set(key, asked);
    return asked.granted;
  }

  async #ask(right: Right): Promise<boolean> {
    try {
      this.#signal?.throwIfAborted();
      return await this.#caller.may(right);
    } catch (error) {
      // The call has failed, and the hub need not hear the rest of its questions.
      this.#slots.clearQueue();
      throw FleetError.from(error);
    }
  }
}

export async function keep<T>(items: readonly T[], test: (item: T) => Promise<boolean>): Promise<T[]> {
  const kept = await Promise.all(items.map(test));
  return items.filter((_item, at) => kept[at]);
}
