import { ambiguity, FleetError, listed } from "@muster/api/fleet";
import type { CallOptions, Fleet, Ref, Target } from "@muster/api/fleet";
import { abortError } from "@muster/api/server";
import { mergeListings } from "./lists.js";
import type { Peer, Peers } from "./peers.js";

export type Located = Target & { readonly cluster: string };

/** Asks the replica that runs the object's cluster. */
export async function route<T>(
  peers: Peers,
  target: Target,
  options: CallOptions | undefined,
  ask: (fleet: Fleet, target: Located) => Promise<T>,
): Promise<T> {
  const located = await locate(peers, target, options);
  const owner = await ownerOf(peers, located.cluster, options);
  try {
    return await ask(owner.fleet, located);
  } catch (error) {
    throw options?.signal?.aborted ? abortError(options.signal) : owner.errorFor(error);
  }
}

export async function ownerOf(peers: Peers, cluster: string, options: CallOptions | undefined): Promise<Peer> {
  // The replicas tell whether there is such a cluster at all.
  if (!peers.owners.has(cluster)) await matches(peers, { cluster, kind: "", name: "/" }, options);
  const owner = peers.owners.get(cluster);
  if (owner) return owner;
  throw new FleetError("unavailable", `cluster ${cluster}: no replica runs it just now`);
}

/** Finds the cluster of a target that names none. `lookFurther` is tried if no replica has it in its cache. */
export async function locate(
  peers: Peers,
  target: Target,
  options: CallOptions | undefined,
  lookFurther?: () => Promise<readonly Ref[]>,
): Promise<Located> {
  const { cluster, kind, namespace, name } = target;
  if (kind === "" || name === "") throw new FleetError("invalid-argument", "both a kind and a name are needed");
  if (cluster) return { ...target, cluster };

  const { items, unsynced, unassigned } = await matches(peers, target, options);
  const refs = items.length > 0 || !lookFurther ? items.map(({ ref }) => ref) : await lookFurther();
  const [first, second] = refs;
  if (first && second) throw ambiguity(first, refs);
  // A namesake's `ready` must not stand in for an object whose replica is missing.
  if (unassigned.size > 0) {
    const reasons = [...unassigned].map(([cluster, why]) => `cluster ${cluster}: ${why}`);
    throw new FleetError(
      "unavailable",
      `cannot tell where ${kind}/${name} is; name its cluster:\n${listed(reasons, "\n")}`,
    );
  }
  if (first) return { ...target, cluster: first.cluster, namespace: first.namespace };

  const absent = `no ${kind} ${JSON.stringify(name)}${namespace ? ` in namespace ${namespace}` : ""}`;
  if (unsynced.length === 0) throw new FleetError("not-found", absent);
  throw new FleetError("unavailable", `${absent}\nIt may be where Muster cannot see: ${listed(unsynced)}`);
}

function matches(
  peers: Peers,
  { cluster, ...rest }: Target,
  options: CallOptions | undefined,
): ReturnType<typeof mergeListings<{ readonly ref: Ref }>> {
  const filter = { ...rest, clusters: cluster ? [cluster] : [] };
  return mergeListings(peers, filter, (fleet) => fleet.listStatuses(filter, options), options);
}
