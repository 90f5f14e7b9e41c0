import { FleetError, forPreflight } from "../fleet/index.js";
import type { Explanation, Forecast, GpuCounts, GpuPool, Listing, PreflightRequest } from "../fleet/index.js";
import type * as wire from "../generated/muster/v1/readiness_service.js";
import { fits } from "./enums.js";
import { decodeMentions, encodeMentions } from "./mentions.js";
import { int32, required } from "./values.js";

function encodeCounts({ product, resource, total, inUse, free, lost, unhealthy }: GpuCounts): GpuCounts {
  return {
    product,
    resource,
    total: int32(total),
    inUse: int32(inUse),
    free: int32(free),
    lost: int32(lost),
    unhealthy: int32(unhealthy),
  };
}

export function encodeGpus({ items, unsynced }: Listing<GpuPool>): wire.ListGpusResponse {
  return {
    unsynced,
    items: items.map((pool) => ({
      cluster: pool.cluster,
      counts: encodeCounts(pool),
      mostFreeOnNode: int32(pool.mostFreeOnNode),
      wanted: int32(pool.wanted),
      nodes: pool.nodes.map((one) => ({ node: one.node, counts: encodeCounts(one) })),
    })),
  };
}

export function decodeGpus({ items, unsynced }: wire.ListGpusResponse): Listing<GpuPool> {
  return {
    items: items.map(({ cluster, counts, wanted, mostFreeOnNode, nodes }) => ({
      cluster,
      ...required(counts, "counts"),
      wanted,
      mostFreeOnNode,
      nodes: nodes.map((one) => ({ node: one.node, ...required(one.counts, "counts") })),
    })),
    unsynced,
  };
}

type NodeUse = Pick<Explanation, "gpus" | "workloads">;

export function encodeNodeUse({ gpus = [], workloads = [] }: NodeUse): Pick<wire.ExplainResponse, keyof NodeUse> {
  return { gpus: gpus.map(encodeCounts), workloads: workloads.map((one) => ({ ...one, gpus: int32(one.gpus) })) };
}

export function decodeNodeUse({ gpus, workloads }: Pick<wire.ExplainResponse, keyof NodeUse>): NodeUse {
  return {
    ...(gpus.length > 0 && { gpus }),
    ...(workloads.length > 0 && { workloads: workloads.map((one) => ({ ...one, ref: required(one.ref, "ref") })) }),
  };
}

export function encodePreflightRequest({
  clusters = [],
  clusterSelector = "",
  manifests,
}: PreflightRequest): wire.PreflightRequest {
  return { clusters, clusterSelector, manifests: forPreflight(manifests).map((manifest) => JSON.stringify(manifest)) };
}

export function decodePreflightRequest({ manifests, ...selection }: wire.PreflightRequest): PreflightRequest {
  return { ...selection, manifests: forPreflight(parseManifests(manifests)) };
}

export function parseManifests(manifests: readonly string[]): unknown[] {
  return manifests.map((text, at): unknown => {
    try {
      return JSON.parse(text);
    } catch (cause) {
      throw new FleetError("invalid-argument", `manifests[${at}] is not JSON`, { cause });
    }
  });
}

export function encodeForecasts({ items, unsynced }: Listing<Forecast>): wire.PreflightResponse {
  return { items: items.map((one) => ({ ...encodeMentions(one), fits: fits.encode(one.fits) })), unsynced };
}

export function decodeForecasts({ items, unsynced }: wire.PreflightResponse): Listing<Forecast> {
  return {
    items: items.map((one) => ({ ...decodeMentions(one), ref: required(one.ref, "ref"), fits: fits.decode(one.fits) })),
    unsynced,
  };
}
