import type { Fleet, FleetCause } from "@muster/api/fleet";
import { historyAcross, mergeTransitions } from "./history.js";
import { mergeClusters, mergeGpus, mergeListings, mergePlans } from "./lists.js";
import { Peers } from "./peers.js";
import type { Dial, ReplicaInfo } from "./peers.js";
import { route } from "./route.js";
import { waitAcross } from "./wait.js";
import { watchAcross } from "./watch.js";

export interface MergeOptions {
  readonly dial: Dial;
  /** The order in which an operator lists causes: worst first. */
  readonly compareCauses: (a: FleetCause, b: FleetCause) => number;
  /** How long a new wait holds on for a replica to take its cluster over. */
  readonly patienceMs: number;
}

export interface Merged {
  /** `Required`, so that not even an optional method can be added to `Fleet` without saying here how it is merged. */
  readonly fleet: Required<Fleet>;
  setReplicas(replicas: readonly ReplicaInfo[]): void;
  close(): void;
}

/** One fleet made of several operators' shares. It keeps nothing beyond the calls that are open. */
export function mergeFleets({ dial, compareCauses, patienceMs }: MergeOptions): Merged {
  const peers = new Peers(dial);
  return {
    fleet: {
      listClusters: (options) => mergeClusters(peers, options),
      async listStatuses(filter, options) {
        const { items, unsynced } = await mergeListings(
          peers,
          filter,
          (one) => one.listStatuses(filter, options),
          options,
        );
        return { items, unsynced };
      },
      async listCauses(filter, options) {
        const { items, unsynced } = await mergeListings(
          peers,
          filter,
          (one) => one.listCauses(filter, options),
          options,
        );
        return { items: items.toSorted(compareCauses), unsynced };
      },
      getStatus: (target, options) => route(peers, target, options, (one, located) => one.getStatus(located, options)),
      explain: (target, options) => route(peers, target, options, (one, located) => one.explain(located, options)),
      getHistory: (target, options) => historyAcross(peers, target, options),
      listTransitions: (filter, options) => mergeTransitions(peers, filter, options),
      watchStatuses: (filter, options) => watchAcross(peers, filter, options),
      waitReady: (target, options) => waitAcross(peers, target, patienceMs, options),
      plan: (filter, options) => mergePlans(peers, filter, options),
      listGpus: (filter, options) => mergeGpus(peers, filter, options),
      async compare(request, options) {
        const { items, unsynced } = await mergeListings(
          peers,
          request,
          (one) => one.compare(request, options),
          options,
        );
        return { items, unsynced };
      },
      async preflight(request, options) {
        const { items, unsynced } = await mergeListings(
          peers,
          request,
          (one) => one.preflight(request, options),
          options,
        );
        return { items, unsynced };
      },
    },
    setReplicas: (replicas) => peers.set(replicas),
    close: () => peers.set([]),
  };
}
