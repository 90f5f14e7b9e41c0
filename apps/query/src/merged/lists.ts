import { compareRefs } from "@muster/api/fleet";
import type {
  CallOptions,
  ClusterInfo,
  Filter,
  Fleet,
  GpuFilter,
  GpuPool,
  Listing,
  Plan,
  PlanFilter,
  Ref,
} from "@muster/api/fleet";
import { askReplicas } from "./ask-replicas.js";
import type { MergedAnswers } from "./ask-replicas.js";
import type { Peers } from "./peers.js";

const clusterOf = ({ ref }: { readonly ref: Ref }): string => ref.cluster;

export async function mergeListings<T extends { readonly ref: Ref }>(
  peers: Peers,
  scope: Filter,
  ask: (fleet: Fleet) => Promise<Listing<T>>,
  options: CallOptions | undefined,
): Promise<Listing<T> & Pick<MergedAnswers<unknown>, "unassigned">> {
  const all = await askReplicas(peers, { scope, ask, clustersIn: ({ items }) => items.map(clusterOf) }, options);
  const items = all.collect((listing) => listing.items, clusterOf).sort((a, b) => compareRefs(a.ref, b.ref));
  return { items, unsynced: all.unsynced, unassigned: all.unassigned };
}

export async function mergePlans(peers: Peers, scope: PlanFilter, options: CallOptions | undefined): Promise<Plan> {
  const all = await askReplicas(
    peers,
    {
      scope,
      ask: (fleet) => fleet.plan(scope, options),
      clustersIn: ({ changes, notes }) => [...changes, ...notes].map(clusterOf),
    },
    options,
  );
  // The order within a cluster means something, and stays.
  const byCluster = (a: { readonly ref: Ref }, b: { readonly ref: Ref }): number =>
    Number(a.ref.cluster > b.ref.cluster) - Number(a.ref.cluster < b.ref.cluster);
  return {
    changes: all.collect(({ changes }) => changes, clusterOf).sort(byCluster),
    notes: all.collect(({ notes }) => notes, clusterOf).sort(byCluster),
    unsynced: all.unsynced,
  };
}

export async function mergeGpus(
  peers: Peers,
  scope: GpuFilter,
  options: CallOptions | undefined,
): Promise<Listing<GpuPool>> {
  const nameOf = ({ cluster }: GpuPool): string => cluster;
  const ask = (fleet: Fleet): Promise<Listing<GpuPool>> => fleet.listGpus(scope, options);
  const all = await askReplicas(peers, { scope, ask, clustersIn: ({ items }) => items.map(nameOf) }, options);
  const items = all.collect((listing) => listing.items, nameOf);
  return {
    items: items.sort((a, b) => Number(a.cluster > b.cluster) - Number(a.cluster < b.cluster)),
    unsynced: all.unsynced,
  };
}

export async function mergeClusters(peers: Peers, options: CallOptions | undefined): Promise<ClusterInfo[]> {
  const described = new Map<string, ClusterInfo>();
  async function ask(fleet: Fleet): Promise<Listing<ClusterInfo>> {
    const items = await fleet.listClusters(options);
    for (const cluster of items) described.set(cluster.name, cluster);
    return { items, unsynced: items.filter(({ state }) => state !== "synced").map(({ name }) => name) };
  }
  const nameOf = ({ name }: ClusterInfo): string => name;
  const all = await askReplicas(peers, { scope: {}, ask, clustersIn: ({ items }) => items.map(nameOf) }, options);

  const unassigned = [...all.unassigned].map(([name, message]): ClusterInfo => {
    const { labels = {}, server = "" } = described.get(name) ?? {};
    const unseen = { kinds: [], takenAt: "", lastContact: "", missingPermissions: [] };
    return { ...described.get(name), ...unseen, name, labels, server, state: "unreachable", message };
  });
  return [...all.collect(({ items }) => items, nameOf), ...unassigned].sort((a, b) => (a.name < b.name ? -1 : 1));
}
