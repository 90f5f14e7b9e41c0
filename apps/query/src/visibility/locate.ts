import { ambiguity, FleetError, type Fleet, type Ref, type Target } from "@muster/api/fleet";
import { absence, discreetly } from "./errors.js";
import { knownOf, visibleIn } from "./redact.js";
import { keep, type Sight } from "./sight.js";

export interface Search {
  readonly fleet: Fleet;
  readonly sight: Sight;
  readonly signal: AbortSignal | undefined;
  /** Look also for an object that the cluster has and Muster has not seen yet, as a wait does. */
  readonly mayBeNew?: boolean;
}

/** Names the target in full, from visible objects alone: left to itself, the fleet would list and suggest others. */
export async function locate(search: Search, target: Target): Promise<Target> {
  const { fleet, sight, signal } = search;
  const { cluster, kind, namespace, name } = target;
  if (kind === "" || name === "") throw new FleetError("invalid-argument", "both a kind and a name are needed");
  const clusters = await sight.select(cluster ? [cluster] : [], namespace);
  const listing = await discreetly(fleet.listStatuses({ clusters, kind, namespace, name }, { signal }));
  const listed = (await visibleIn(sight, listing.items)).map(({ ref }) => ref);
  const found = listed.length === 0 && search.mayBeNew ? await justCreated(search, target, clusters) : listed;

  const [first] = found;
  if (!first) throw absence(target, await knownOf(sight, listing.unsynced));
  if (found.length === 1) return { ...target, cluster: first.cluster, namespace: first.namespace };
  throw ambiguity(first, found);
}

async function justCreated({ fleet, sight, signal }: Search, target: Target, among: readonly string[]): Promise<Ref[]> {
  const { namespace = "" } = target;
  const place = { namespace: namespace || "default" };
  const clusters = await keep(among, (cluster) => sight.sees({ ...place, cluster }));
  const firsts = await Promise.all(
    clusters.map(async (cluster) => {
      try {
        for await (const status of fleet.waitReady({ ...target, ...place, cluster }, { signal })) return [status];
      } catch {
        if (signal?.aborted) throw FleetError.from(signal.reason);
      }
      return [];
    }),
  );
  return (await visibleIn(sight, firsts.flat())).map(({ ref }) => ref);
}
