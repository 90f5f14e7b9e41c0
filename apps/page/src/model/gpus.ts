import { refKey } from "@muster/api/fleet";
import type { GpuPool, Ref } from "@muster/api/fleet";
import type { Filters } from "./address.js";
import type { FleetCache } from "./cache.js";
import { bytewise } from "./overview.js";
import { clusterTexts, wordsOf } from "./search.js";

export type GpuTotals = Pick<GpuPool, "total" | "inUse" | "free" | "lost" | "wanted">;

export interface SickNode {
  readonly ref: Ref;
  readonly trouble: string;
}

export interface ClusterGpus extends GpuTotals {
  readonly cluster: string;
  readonly pools: readonly GpuPool[];
  readonly sick: readonly SickNode[];
}

export function totalsOf(parts: readonly GpuTotals[]): GpuTotals {
  const sum = (count: keyof GpuTotals): number => parts.reduce((all, part) => all + part[count], 0);
  return { total: sum("total"), inUse: sum("inUse"), free: sum("free"), lost: sum("lost"), wanted: sum("wanted") };
}

/** First the clusters with sick nodes, then those where pods wait. */
export function gpusByCluster(all: readonly GpuPool[], cache: FleetCache, filters: Filters): ClusterGpus[] {
  const texts = clusterTexts(cache);
  const words = wordsOf(filters.q);
  const byCluster = new Map<string, GpuPool[]>();
  for (const pool of all) {
    const { cluster, product, resource, nodes } = pool;
    const text = [texts.get(cluster), product, resource, ...nodes.map(({ node }) => node)].join(" ").toLowerCase();
    if (![cluster, ""].includes(filters.cluster) || !words.every((word) => text.includes(word))) continue;
    if (!byCluster.get(cluster)?.push(pool)) byCluster.set(cluster, [pool]);
  }
  return [...byCluster]
    .map(([cluster, pools]) => ({ cluster, pools, ...totalsOf(pools), sick: sickNodes(cluster, pools, cache) }))
    .sort(
      (a, b) =>
        b.lost - a.lost || b.sick.length - a.sick.length || b.wanted - a.wanted || bytewise(a.cluster, b.cluster),
    );
}

/** A node whose GPUs are all held loses none, and is known to be sick only as a root cause. */
function sickNodes(cluster: string, pools: readonly GpuPool[], { causes }: FleetCache): SickNode[] {
  const found = new Map<string, { ref: Ref; troubles: string[] }>();
  function add(ref: Ref, trouble: string): void {
    if (!found.get(refKey(ref))?.troubles.push(trouble)) found.set(refKey(ref), { ref, troubles: [trouble] });
  }
  for (const { node: name, lost, unhealthy } of pools.flatMap(({ nodes }) => nodes)) {
    add(
      { cluster, apiVersion: "v1", kind: "Node", namespace: "", name },
      lost > 0 ? `${lost} lost` : `${unhealthy} unhealthy`,
    );
  }
  for (const { ref, alike, reason, state } of causes.get(cluster)?.causes ?? []) {
    if (ref.kind === "Node" && state === "failing") for (const node of [ref, ...alike]) add(node, reason);
  }
  return [...found.values()].map(({ ref, troubles }) => ({ ref, trouble: troubles.join(", ") }));
}
