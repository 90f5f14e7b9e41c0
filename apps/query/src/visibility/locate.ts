import { ambiguity, FleetError, refsOf, type Fleet, type Ref, type Target } from "@muster/api/fleet";
import { absence, withSafeErrors } from "./errors.js";
import { knownOf, visibleIn } from "./redact.js";
import { keep, type Viewer } from "./viewer.js";

export interface Search {
  readonly fleet: Fleet;
  readonly viewer: Viewer;
  readonly signal: AbortSignal | undefined;
  /** Look also for an object that the cluster has and Muster has not seen yet, as a wait does. */
  readonly mayBeNew?: boolean;
  /** Look also for one that has been deleted, and still has a history. */
  readonly mayBeDeleted?: boolean;
}

/** Names the target in full, from visible objects alone: left to itself, the fleet would list and suggest others. */
export async function locate(search: Search, target: Target): Promise<Target> {
  const { fleet, viewer, signal } = search;
  const { cluster, kind, namespace, name } = target;
  if (kind === "" || name === "") throw new FleetError("invalid-argument", "both a kind and a name are needed");
  const clusters = await viewer.select(cluster ? [cluster] : [], namespace);
  const listing = await withSafeErrors(fleet.listStatuses({ clusters, kind, namespace, name }, { signal }));
  const listed = (await visibleIn(viewer, listing.items)).map(({ ref }) => ref);
  const lookFurther = search.mayBeNew ? justCreated : search.mayBeDeleted ? deleted : undefined;
  const found = listed.length === 0 && lookFurther ? await lookFurther(search, target, clusters) : listed;

  const [first] = found;
  if (!first) throw absence(target, await knownOf(viewer, listing.unsynced));
  if (found.length === 1) return { ...target, cluster: first.cluster, namespace: first.namespace };
  throw ambiguity(first, found);
}

async function deleted(
  { fleet, viewer, signal }: Search,
  { kind, namespace, name }: Target,
  clusters: readonly string[],
): Promise<Ref[]> {
  const { items } = await withSafeErrors(fleet.listTransitions({ clusters, kind, namespace, name }, { signal }));
  return keep(refsOf(items), (ref) => viewer.sees(ref));
}

async function justCreated(
  { fleet, viewer, signal }: Search,
  target: Target,
  among: readonly string[],
): Promise<Ref[]> {
  const { namespace = "" } = target;
  const place = { namespace: namespace || "default" };
  const clusters = await keep(among, (cluster) => viewer.sees({ ...place, cluster }));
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
  return (await visibleIn(viewer, firsts.flat())).map(({ ref }) => ref);
}
