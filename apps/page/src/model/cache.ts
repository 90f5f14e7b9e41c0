import { refKey } from "@muster/api/fleet";
import type { ClusterCauses, ClusterSummary, PageUpdate, Status } from "@muster/api/fleet";
import { shortNamesOf } from "./cluster-names.js";
import { rankOf, traitsOf, type Trait } from "./traits.js";

/** A status, with what would otherwise be worked out at each keystroke. */
export interface Workload {
  readonly status: Status;
  /** The same for its namesakes in other clusters. */
  readonly row: string;
  readonly traits: readonly Trait[];
  readonly rank: number;
  /** What a search looks through, in lower case. */
  readonly text: string;
  /** Why it waits for capacity, in lower case. That names the workloads which hold the GPUs, so it is kept apart. */
  readonly shortage: string;
}

/** The browser's copy of the fleet. */
export class FleetCache {
  /** By `refKey`. */
  readonly workloads = new Map<string, Workload>();
  readonly clusters = new Map<string, ClusterSummary>();
  readonly causes: Map<string, ClusterCauses>;
  /** By kind. */
  aliases: ReadonlyMap<string, readonly string[]> = new Map();
  #shortNames: ReadonlyMap<string, string> | undefined;

  /** Causes come a moment after statuses. Those of an `earlier` cache stand in until then, so that nothing jumps. */
  constructor(earlier?: FleetCache) {
    this.causes = new Map(earlier?.causes);
  }

  shortNameOf(cluster: string): string {
    return (this.#shortNames ??= shortNamesOf([...this.clusters.keys()].sort())).get(cluster) ?? cluster;
  }

  /** Whether anything changed. */
  apply(update: PageUpdate): boolean {
    const { statuses = [], removed = [], clusters = [], removedClusters = [], causes = [], aliases } = update;
    if (removedClusters.length > 0 || clusters.some(({ name }) => !this.clusters.has(name)))
      this.#shortNames = undefined;
    for (const status of statuses) this.workloads.set(refKey(status.ref), workloadOf(status));
    for (const ref of removed) this.workloads.delete(refKey(ref));
    for (const cluster of clusters) this.clusters.set(cluster.name, cluster);
    for (const name of removedClusters) this.clusters.delete(name);
    for (const entry of causes) this.causes.set(entry.cluster, entry);
    if (aliases) this.aliases = new Map(Object.entries(aliases));
    return (
      aliases !== undefined || [statuses, removed, clusters, removedClusters, causes].some(({ length }) => length > 0)
    );
  }
}

function workloadOf(status: Status): Workload {
  const { ref, reason, message, blocker, warnings } = status;
  const shortage = blocker?.waitsForCapacity ? blocker.message.toLowerCase() : "";
  const blockerWords = blocker
    ? [`${blocker.ref.kind}/${blocker.ref.name}`, blocker.reason, shortage ? "" : blocker.message]
    : [];
  const words = [ref.namespace, `${ref.kind}/${ref.name}`, reason, message, ...blockerWords, ...warnings];
  return {
    status,
    row: refKey({ ...ref, cluster: "" }),
    traits: traitsOf(status),
    rank: rankOf(status),
    text: words.join(" ").toLowerCase(),
    shortage,
  };
}
