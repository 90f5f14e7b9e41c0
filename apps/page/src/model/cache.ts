import { refKey } from "@muster/api/fleet";
import type { ClusterCauses, ClusterSummary, PageUpdate, Status } from "@muster/api/fleet";

/** A status, with what would otherwise be worked out at each keystroke. */
export interface Workload {
  readonly status: Status;
  /** The same for its namesakes in other clusters. */
  readonly row: string;
  /** What a search looks through, in lower case. */
  readonly text: string;
}

/** The browser's copy of the fleet. */
export class FleetCache {
  /** By `refKey`. */
  readonly workloads = new Map<string, Workload>();
  readonly clusters = new Map<string, ClusterSummary>();
  readonly causes = new Map<string, ClusterCauses>();

  /** Whether anything changed. */
  apply({ statuses = [], removed = [], clusters = [], removedClusters = [], causes = [] }: PageUpdate): boolean {
    for (const status of statuses) this.workloads.set(refKey(status.ref), workloadOf(status));
    for (const ref of removed) this.workloads.delete(refKey(ref));
    for (const cluster of clusters) this.clusters.set(cluster.name, cluster);
    for (const name of removedClusters) this.clusters.delete(name);
    for (const entry of causes) this.causes.set(entry.cluster, entry);
    return [statuses, removed, clusters, removedClusters, causes].some(({ length }) => length > 0);
  }
}

function workloadOf(status: Status): Workload {
  const { ref, reason, message, blocker, warnings } = status;
  const blockerWords = blocker ? [`${blocker.ref.kind}/${blocker.ref.name}`, blocker.reason, blocker.message] : [];
  const words = [ref.cluster, ref.namespace, `${ref.kind}/${ref.name}`, reason, message, ...blockerWords, ...warnings];
  return { status, row: refKey({ ...ref, cluster: "" }), text: words.join(" ").toLowerCase() };
}
