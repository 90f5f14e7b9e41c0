// `muster status chat`: a word that names no kind is the name of objects of any kind.
import { once } from "node:events";
import { PassThrough } from "node:stream";
import { compareRefs, FleetError, listed, refKey, targetOfRef } from "@muster/api/fleet";
import type { Filter, Fleet, FleetCause, Listing, State, Status, WatchEvent } from "@muster/api/fleet";

/** Without GPUs, these are not top-level. */
const workloadKinds = ["Deployment.apps", "StatefulSet.apps", "DaemonSet.apps", "Job.batch"];
/** A role may lack these, and that must not fail `--check`. */
const releaseKinds = [
  "Application.argoproj.io",
  "Kustomization.kustomize.toolkit.fluxcd.io",
  "HelmRelease.helm.toolkit.fluxcd.io",
];

export type StatusSource = Pick<Fleet, "listClusters" | "listStatuses" | "listCauses" | "getStatus" | "watchStatuses">;

/**
 * The objects that are called `filter.kind`, worst first. Undefined if that word names a kind.
 * Pods, nodes and the other parts are looked at only if no workload or release has the name.
 */
export async function findByName(
  fleet: Fleet,
  { kind: name = "", ...rest }: Filter,
): Promise<Listing<Status> | undefined> {
  // The one kind that is refused although there is such a kind.
  if (/^secrets?$/i.test(name)) return undefined;
  const filter = { ...rest, name, notReady: false };
  // No name is a slash, so this asks only whether there is such a kind.
  const refusal = await fleet.listStatuses({ ...filter, kind: name, name: "/" }).then(
    () => undefined,
    (error: unknown) => FleetError.from(error),
  );
  if (!refusal) return undefined;
  if (refusal.code !== "invalid-argument") throw refusal;

  const ofKind = (kind: string | undefined): Promise<Listing<Status>> => fleet.listStatuses({ ...filter, kind });
  const ifReadable = async (kind: string): Promise<Listing<Status>> => ({
    items: (await ofKind(kind).catch(() => undefined))?.items ?? [],
    unsynced: [],
  });
  const first = joined(
    await Promise.all([...[undefined, ...workloadKinds].map(ofKind), ...releaseKinds.map(ifReadable)]),
  );
  const { items } =
    first.items.length > 0 ? first : joined(await Promise.all((await otherKinds(fleet)).map(ifReadable)));
  if (items.length > 0) return { items: items.toSorted(worstFirst), unsynced: first.unsynced };

  const where = `${rest.namespace ? ` in namespace ${rest.namespace}` : ""}${rest.labelSelector ? " with those labels" : ""}`;
  const absent = `${refusal.message}\nNor is any object${where} called that.`;
  // A word that is close to a kind's name is most likely that, mistyped.
  const isTypo = refusal.message.endsWith("?");
  if (first.unsynced.length === 0) throw isTypo ? refusal : new FleetError("invalid-argument", absent);
  throw new FleetError("unavailable", `${absent} It may be where Muster cannot see: ${listed(first.unsynced)}`);
}

async function otherKinds(fleet: Fleet): Promise<string[]> {
  const followed = (await fleet.listClusters()).flatMap(({ kinds }) => kinds).filter(({ state }) => state === "synced");
  const ids = new Set(followed.map(({ group, kind }) => (group ? `${kind}.${group}` : kind)));
  return [...ids].filter((id) => id !== "Event" && !workloadKinds.includes(id));
}

function joined(listings: readonly Listing<Status>[]): Listing<Status> {
  const items = new Map(listings.flatMap(({ items }) => items).map((status) => [refKey(status.ref), status]));
  return { items: [...items.values()], unsynced: [...new Set(listings.flatMap(({ unsynced }) => unsynced))].sort() };
}

const worstStates: readonly State[] = ["failing", "unknown", "progressing", "terminating", "suspended", "ready"];

function worstFirst(a: Status, b: Status): number {
  return (
    worstStates.indexOf(a.state) - worstStates.indexOf(b.state) ||
    Number(b.serving?.down ?? false) - Number(a.serving?.down ?? false) ||
    compareRefs(a.ref, b.ref)
  );
}

/** Answers `muster status` for the objects that were found, as if they were of one kind. */
export function asOneKind(fleet: Fleet, found: Listing<Status>): StatusSource {
  const kinds = [...new Set(found.items.map(({ ref }) => targetOfRef(ref).kind))];
  return {
    ...fleet,
    listStatuses: () => Promise.resolve(found),
    async listCauses(filter, options) {
      const listings = await Promise.all(kinds.map((kind) => fleet.listCauses({ ...filter, kind }, options)));
      const causes = new Map<string, FleetCause>();
      for (const cause of listings.flatMap(({ items }) => items)) {
        const blocks = [...(causes.get(refKey(cause.ref))?.blocks ?? []), ...cause.blocks];
        causes.set(refKey(cause.ref), { ...cause, blocks });
      }
      return { items: [...causes.values()], unsynced: found.unsynced };
    },
    watchStatuses: (filter, options) => merged(kinds.map((kind) => fleet.watchStatuses({ ...filter, kind }, options))),
  };
}

/** One marker stands for all the watches, and the first comes once each has sent its own. */
function merged(watches: readonly AsyncIterable<WatchEvent>[]): AsyncIterable<WatchEvent> {
  const events = new PassThrough({ objectMode: true }).setMaxListeners(0);
  const markers = new Map<unknown, readonly string[]>();
  let told: string | undefined;
  async function pass(watch: AsyncIterable<WatchEvent>): Promise<void> {
    for await (let event of watch) {
      if (event.type === "synced") {
        markers.set(watch, event.unsynced);
        const unsynced = [...new Set([...markers.values()].flat())].sort();
        if (markers.size < watches.length || told === unsynced.join()) continue;
        told = unsynced.join();
        event = { ...event, unsynced };
      }
      if (!events.write(event)) await once(events, "drain");
    }
  }
  for (const watch of watches) pass(watch).catch((error: unknown) => events.destroy(FleetError.from(error)));
  return events;
}
