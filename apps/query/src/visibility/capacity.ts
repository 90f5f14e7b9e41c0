import type { Forecast, GpuPool, Listing, PreflightRequest } from "@muster/api/fleet";
import { knownOf, visibleIn } from "./redact.js";
import { censorFor, withheld } from "./text.js";
import { keep, type Viewer } from "./viewer.js";

/** Nodes have no namespace, so their GPUs are for those who may see the whole cluster. */
export async function redactGpus(viewer: Viewer, { items, unsynced }: Listing<GpuPool>): Promise<Listing<GpuPool>> {
  return {
    items: await keep(items, ({ cluster }) => viewer.sees({ cluster, namespace: "" })),
    unsynced: await knownOf(viewer, unsynced),
  };
}

/** Only the clusters in which the caller may see every manifest's namespace, since one manifest bears on the next. */
export async function withinRights(viewer: Viewer, request: PreflightRequest): Promise<PreflightRequest> {
  const namespaces = new Set(request.manifests.map(({ metadata }) => metadata.namespace ?? "default"));
  let clusters = await viewer.select(request.clusters);
  for (const namespace of namespaces) clusters = await viewer.select(clusters, namespace);
  return { ...request, clusters };
}

export async function redactForecasts(
  viewer: Viewer,
  { items, unsynced }: Listing<Forecast>,
): Promise<Listing<Forecast>> {
  const redacted = (await visibleIn(viewer, items)).map(async ({ mentions, ...forecast }) => {
    const censor = await censorFor(viewer, forecast.ref.cluster, mentions);
    return { ...forecast, reasons: forecast.reasons.map((reason) => censor(reason) ?? withheld) };
  });
  return { items: await Promise.all(redacted), unsynced: await knownOf(viewer, unsynced) };
}
