// A gate must not pass on the part that its caller may see, so here what is hidden is refused and not left out.
import { FleetError } from "@muster/api/fleet";
import type { CompareOptions, Comparison, Fleet, GateRequest, Listing } from "@muster/api/fleet";
import { withSafeErrors } from "./errors.js";
import { knownOf } from "./redact.js";
import { keep, Viewer, type Caller, type Place } from "./viewer.js";

/**
 * Whoever may compare a manifest with an object can try out guesses at any of its values, such as a token in a variable.
 * So manifests take a right of their own, `specs`, also from a caller who sees all statuses.
 */
export async function compareAs(
  fleet: Fleet,
  caller: Caller,
  request: GateRequest,
  options?: CompareOptions,
): Promise<Listing<Comparison>> {
  const { clusterSelector, manifests = [], objects = [] } = request;
  const ofStatuses = new Viewer(fleet, caller, options?.signal);
  const may: Caller["may"] = (right) =>
    caller.may(right.resource === "statuses" ? { ...right, resource: "specs" } : right);
  const ofSpecs = new Viewer(fleet, { ...caller, may }, options?.signal);
  if ((await ofStatuses.seesEverything()) && (manifests.length === 0 || (await ofSpecs.seesEverything())))
    return fleet.compare(request, options);

  async function refusalAt(place: Place, isCompared: boolean): Promise<FleetError | undefined> {
    const where = `${place.namespace ? `namespace ${JSON.stringify(place.namespace)}` : "all"} of cluster ${place.cluster}`;
    if (!(await ofStatuses.sees(place)))
      return new FleetError("permission-denied", `${caller.name} may not see ${where}`);
    if (!isCompared || (await ofSpecs.sees(place))) return undefined;
    const needed = "that takes the right to get specs.muster.dev";
    return new FleetError("permission-denied", `${caller.name} may not compare manifests with ${where}: ${needed}`);
  }

  const compared = new Set(manifests.map(({ metadata }) => metadata.namespace ?? "default"));
  const namespaces = [...new Set([...compared, ...objects.map(({ namespace = "" }) => namespace)])];
  const refusalIn = (cluster: string): Promise<FleetError | undefined> =>
    firstOf(namespaces.map((namespace) => refusalAt({ cluster, namespace }, compared.has(namespace))));

  const known = await ofStatuses.select(request.clusters);
  const closed = await keep(known, async (cluster) => (await refusalIn(cluster)) !== undefined);
  if (closed.length > 0) {
    // Asked for nothing, the fleet reads nothing, and only names the clusters that the selector takes.
    const { items, unsynced } = await withSafeErrors(fleet.compare({ clusters: closed, clusterSelector }, options));
    const selected = new Set([...items.map(({ ref }) => ref.cluster), ...unsynced]);
    const refusal = await firstOf(closed.filter((cluster) => selected.has(cluster)).map(refusalIn));
    if (refusal) throw refusal;
  }
  const clusters = known.filter((cluster) => !closed.includes(cluster));
  if (clusters.length === 0) return { items: [], unsynced: [] };

  const answer = await withSafeErrors(fleet.compare({ ...request, clusters }, options));
  const items = answer.items.filter(({ ref }) => clusters.includes(ref.cluster));
  // Only the fleet knows which kinds have no namespace. An item without a kind is about no object.
  const elsewhere = items.filter(({ ref }) => ref.kind !== "" && !compared.has(ref.namespace));
  const isManifest = ({ ref }: Comparison): boolean =>
    manifests.some(({ kind, metadata }) => kind === ref.kind && metadata.name === ref.name);
  const refusal = await firstOf(elsewhere.map((item) => refusalAt(item.ref, isManifest(item))));
  if (refusal) throw refusal;
  return { items, unsynced: await knownOf(ofStatuses, answer.unsynced) };
}

async function firstOf(refusals: readonly Promise<FleetError | undefined>[]): Promise<FleetError | undefined> {
  return (await Promise.all(refusals)).find(Boolean);
}
