import { mostClaimBytes } from "@muster/kube/leases";
import type { SeenLease } from "@muster/kube/leases";
import { divide } from "./division.js";

export interface Situation {
  /** The name of this replica's Lease. */
  readonly self: string;
  readonly inventory: readonly string[];
  /** As the hub had them at some moment after this replica last changed its claims. */
  readonly leases: readonly SeenLease[];
  readonly running: ReadonlySet<string>;
  /** Told to stop, but they may still be writing. */
  readonly stopping: ReadonlySet<string>;
}

export interface Moves {
  readonly start: readonly string[];
  readonly stop: readonly string[];
  /** What its Lease is to say, sorted. */
  readonly claims: readonly string[];
  /** For each cluster that is, or is to be, another replica's: whose, in words. */
  readonly elsewhere: ReadonlyMap<string, string>;
}

/**
 * A replica's next step. It starts a cluster only after seeing that its own claim is the only one, and withdraws a claim
 * only after the cluster has stopped. So no cluster runs twice, even if the replicas disagree about the division.
 */
export function nextMoves({ self, inventory, leases, running, stopping }: Situation): Moves {
  const division = divide(inventory, sharers(leases));
  const others = leases.filter(({ name }) => name !== self);
  const rivals = new Map(others.flatMap((lease) => lease.claims.map((cluster) => [cluster, lease])));
  const claimed = new Set(leases.find(({ name }) => name === self)?.claims);
  const isMine = (cluster: string): boolean => division.get(cluster) === self;

  const busy = [...running, ...stopping];
  const wanted = inventory.filter((one) => isMine(one) && !rivals.has(one) && !running.has(one) && !stopping.has(one));
  const taken = fitting(wanted.sort(), mostClaimBytes - bytesOf(busy));
  const unfit = new Set(wanted.slice(taken.length));

  function whereIs(cluster: string): string | undefined {
    if (unfit.has(cluster)) return "this replica's Lease has no room for its name; add a replica";
    if (isMine(cluster)) return undefined;
    const rival = rivals.get(cluster);
    if (rival?.identity) return `replica ${rival.identity} runs it, at ${rival.address}`;
    const heir = others.find(({ name }) => name === division.get(cluster));
    return heir ? `replica ${heir.identity} is to run it, at ${heir.address}` : "no replica runs it";
  }

  return {
    start: taken.filter((cluster) => claimed.has(cluster)),
    stop: [...running].filter((cluster) => !isMine(cluster)),
    claims: [...busy, ...taken].sort(),
    elsewhere: new Map(
      inventory.flatMap((cluster) => {
        const words = whereIs(cluster);
        return words === undefined ? [] : [[cluster, words]];
      }),
    ),
  };
}

/**
 * Those among whom the clusters are divided. A replica that has restarted waits for its earlier Lease to go, and then
 * finds just that one's clusters free, so nothing else moves.
 */
export function sharers(leases: readonly SeenLease[]): SeenLease[] {
  const youngestFirst = leases
    .filter(({ identity, state }) => identity !== "" && state !== "deleted")
    .sort((a, b) => (a.createdAt + a.name > b.createdAt + b.name ? -1 : 1));
  return [...new Map(youngestFirst.map((lease) => [lease.identity, lease])).values()];
}

function fitting(clusters: readonly string[], room: number): string[] {
  return clusters.filter((cluster) => (room -= bytesOf([cluster])) >= 0);
}

/** As items of a JSON array. */
function bytesOf(clusters: readonly string[]): number {
  return clusters.reduce((sum, cluster) => sum + Buffer.byteLength(JSON.stringify(cluster)) + 1, 0);
}
