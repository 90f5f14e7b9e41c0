import { FleetError } from "@muster/api/fleet";
import type { Filter } from "@muster/api/fleet";
import { isAboutRequest } from "./peers.js";
import type { Peer } from "./peers.js";

export type Scope = Pick<Filter, "clusters" | "clusterSelector" | "namespace">;

/** What one replica has said. It names every selected cluster that it does not run as unsynced. */
export interface Testimony {
  readonly peer: Peer;
  readonly unsynced: ReadonlySet<string>;
  /** The clusters of which it has sent something, which may be left over from when it ran them. */
  readonly clusters: Pick<ReadonlySet<string>, "has" | "keys">;
}

/**
 * Whose word counts for a cluster: that of the replica that has claimed it, or failing that, since news from the hub can
 * be late, of one that vouches for it. `orphan` if nobody's does; undefined if it is not selected, or not in the fleet.
 */
export function authorityOn<T extends Testimony>(
  cluster: string,
  owner: Peer | undefined,
  testimonies: readonly T[],
  { clusters = [], clusterSelector }: Scope,
): T | "orphan" | undefined {
  if (clusters.length > 0 && !clusters.includes(cluster)) return undefined;
  const witness =
    testimonies.find(({ peer }) => peer === owner) ??
    testimonies.find(({ clusters, unsynced }) => clusters.has(cluster) && !unsynced.has(cluster));
  if (witness) return witness;
  if (testimonies.length === 0 || testimonies.some(({ unsynced }) => unsynced.has(cluster))) return "orphan";
  // Only the replicas know a cluster's labels.
  return owner && (!clusterSelector || clusters.length > 0) ? "orphan" : undefined;
}

export function isUnsynced(cluster: string, authority: Testimony | "orphan" | undefined): boolean {
  return authority === "orphan" || authority?.unsynced.has(cluster) === true;
}

/** Every cluster that may be selected. */
export function mentioned(owners: ReadonlyMap<string, Peer>, testimonies: readonly Testimony[]): Set<string> {
  return new Set([
    ...owners.keys(),
    ...testimonies.flatMap(({ unsynced, clusters }) => [...unsynced, ...clusters.keys()]),
  ]);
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
