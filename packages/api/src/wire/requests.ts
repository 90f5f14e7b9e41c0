import { FleetError, type Filter, type Target } from "../fleet/index.js";
import type { Filter as WireFilter } from "../generated/muster/v1/readiness_service.js";
import type { Ref } from "../generated/muster/v1/status.js";

export function encodeTarget({ cluster = "", kind, namespace = "", name }: Target): Ref {
  return { cluster, apiVersion: "", kind, namespace, name };
}

export function decodeTarget(ref: Ref | undefined): Target {
  if (!ref?.kind || !ref.name) throw new FleetError("invalid-argument", "ref.kind and ref.name are required");
  const { cluster, apiVersion, kind, namespace, name } = ref;
  const [group = "", version] = apiVersion.split("/");
  return {
    kind: version === undefined || kind.includes(".") ? kind : `${kind}.${group}`,
    name,
    // Last: on Node 20, a literal that starts with a spread is slow to add to.
    ...(cluster && { cluster }),
    ...(namespace && { namespace }),
  };
}

export function encodeFilter(filter: Filter): WireFilter {
  const { clusters = [], kind = "", namespace = "", name = "", labelSelector = "", notReady = false } = filter;
  return { clusters, kind, namespace, name, labelSelector, notReady, clusterSelector: filter.clusterSelector ?? "" };
}

export function decodeFilter(filter: WireFilter | undefined): Filter {
  if (!filter) return {};
  const { clusters, clusterSelector, kind, namespace, name, labelSelector, notReady } = filter;
  return {
    ...(clusters.length > 0 && { clusters }),
    ...(clusterSelector && { clusterSelector }),
    ...(kind && { kind }),
    ...(namespace && { namespace }),
    ...(name && { name }),
    ...(labelSelector && { labelSelector }),
    ...(notReady && { notReady }),
  };
}

export function encodeMinGeneration(generation = 0): bigint {
  return BigInt(checkMinGeneration(generation));
}

export function decodeMinGeneration(generation: bigint): number | undefined {
  return generation === 0n ? undefined : checkMinGeneration(Number(generation));
}

function checkMinGeneration(generation: number): number {
  if (Number.isSafeInteger(generation) && generation >= 0) return generation;
  throw new FleetError(
    "invalid-argument",
    `the minimum generation must be a whole number from 0 to 2^53 - 1, not ${generation}`,
  );
}
