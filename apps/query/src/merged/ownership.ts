import { FleetError } from "@muster/api/fleet";
import type { Filter } from "@muster/api/fleet";
import { isAboutRequest } from "./peers.js";
import type { Peer } from "./peers.js";

export type Scope = Pick<Filter, "clusters" | "clusterSelector" | "namespace">;

/** What one replica has said. It names every selected cluster that it does not run as unsynced. */
export interface Report {
  readonly peer: Peer;
  readonly unsynced: ReadonlySet<string>;
  /** The clusters of which it has sent something, which may be left over from when it ran them. */
  readonly clusters: Pick<ReadonlySet<string>, "has" | "keys">;
}

/**
 * Whose word counts for a cluster: that of the replica that has claimed it, or failing that, since news from the hub can
 * be late, of one that has it in sync. `unassigned` if nobody's does; undefined if it is not selected, or not in the fleet.
 */
export function sourceOf<T extends Report>(
  cluster: string,
  owner: Peer | undefined,
  reports: readonly T[],
  { clusters = [], clusterSelector }: Scope,
): T | "unassigned" | undefined {
  if (clusters.length > 0 && !clusters.includes(cluster)) return undefined;
  const report =
    reports.find(({ peer }) => peer === owner) ??
    reports.find(({ clusters, unsynced }) => clusters.has(cluster) && !unsynced.has(cluster));
  if (report) return report;
  if (reports.length === 0 || reports.some(({ unsynced }) => unsynced.has(cluster))) return "unassigned";
  // Only the replicas know a cluster's labels.
  return owner && (!clusterSelector || clusters.length > 0) ? "unassigned" : undefined;
}

export function isUnsynced(cluster: string, source: Report | "unassigned" | undefined): boolean {
  return source === "unassigned" || source?.unsynced.has(cluster) === true;
}

/** Every cluster that may be selected. */
export function mentioned(owners: ReadonlyMap<string, Peer>, reports: readonly Report[]): Set<string> {
  return new Set([...owners.keys(), ...reports.flatMap(({ unsynced, clusters }) => [...unsynced, ...clusters.keys()])]);
}

/** Matches nothing, and so only tells which of the clusters in scope are unsynced. */
export function nothingIn({ clusters, clusterSelector, namespace }: Scope): Filter {
  return { clusters, clusterSelector, namespace, name: "/" };
}

/** For when no replica has answered. Undefined if naming the clusters as unsynced is still a full answer. */
export function refusalOf(failures: readonly FleetError[], namedAreClaimed: boolean): FleetError | undefined {
  const refusal = failures.find(isAboutRequest) ?? failures.find(({ code }) => code === "resource-exhausted");
  if (refusal || namedAreClaimed) return refusal;
  const reasons = failures.map(({ message }) => message).join("\n");
  return new FleetError("unavailable", reasons || "no operator replica holds a Lease on the hub");
}
