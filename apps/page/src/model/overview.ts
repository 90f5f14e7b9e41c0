import { compareRefs, refKey } from "@muster/api/fleet";
import type { ClusterCauses, ClusterSummary, Ref } from "@muster/api/fleet";
import type { Filters } from "./address.js";
import type { FleetCache, Workload } from "./cache.js";
import { causesOf, type ShownCause } from "./causes.js";
import { parseSearch } from "./search.js";
import type { Trait } from "./traits.js";

/** The workloads of one kind, namespace and name. */
export interface Row {
  readonly key: string;
  /** Without a cluster. */
  readonly ref: Ref;
  /** Those that pass the filters, in no order. */
  readonly shown: Workload[];
  /** The rank of the worst of them, and how many have it. */
  worst: number;
  asBad: number;
  /** In the whole fleet, whatever the filters. */
  total: number;
  ready: number;
  down: number;
}

export interface Warning {
  readonly text: string;
  readonly refs: readonly Ref[];
}

export interface Overview {
  /** These two are of the workloads that pass every filter but those on states. */
  readonly counts: ReadonlyMap<Trait, number>;
  readonly matching: number;
  /** Whether `matching` leaves any out. */
  readonly isNarrowed: boolean;
  /** How many of them pass the filters on states, if there are any. */
  readonly inStates: number | undefined;
  readonly causes: readonly ShownCause[];
  /** The clusters whose causes could not be had. */
  readonly unexplained: readonly ClusterCauses[];
  /** They may hold what the filters ask for, so only the cluster filter leaves any out. */
  readonly unseen: readonly ClusterSummary[];
  /** The most widespread first. */
  readonly warnings: readonly Warning[];
  /** Worst first. */
  readonly rows: readonly Row[];
}

export const bytewise = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export function overviewOf(cache: FleetCache, filters: Filters): Overview {
  const { workloads, clusters, causes } = cache;
  const search = parseSearch(filters.q, cache);
  const counts = new Map<Trait, number>();
  const rows = new Map<string, Row>();
  const warned = new Map<string, Ref[]>();
  const blocked = new Set<string>();
  let [matching, inStates] = [0, 0];

  for (const [key, workload] of workloads) {
    const { status, traits, rank } = workload;
    const { ref, ready, warnings } = status;
    const row = rows.get(workload.row) ?? emptyRow(workload);
    rows.set(row.key, row);
    row.total++;
    if (ready) row.ready++;
    if (traits.includes("down")) row.down++;

    if (!isPlacedBy(filters, ref) || !search.byText(workload)) continue;
    matching++;
    for (const trait of traits) counts.set(trait, (counts.get(trait) ?? 0) + 1);

    if (filters.show.length > 0 && !filters.show.some((trait) => traits.includes(trait))) continue;
    if (!search.byState(workload)) continue;
    inStates++;
    row.shown.push(workload);
    if (rank < row.worst) [row.worst, row.asBad] = [rank, 0];
    if (rank === row.worst) row.asBad++;
    if (!ready) blocked.add(key);
    for (const text of warnings) if (!warned.get(text)?.push(ref)) warned.set(text, [ref]);
  }

  const isChosen = (cluster: string): boolean => clusters.has(cluster) && [cluster, ""].includes(filters.cluster);
  return {
    counts,
    matching,
    isNarrowed: search.hasText || filters.cluster + filters.namespace + filters.kind !== "",
    inStates: search.hasStates || filters.show.length > 0 ? inStates : undefined,
    causes: causesOf(causes.values(), (ref) => blocked.has(refKey(ref))),
    unexplained: [...causes.values()].filter(({ cluster, failure }) => failure !== undefined && isChosen(cluster)),
    unseen: [...clusters.values()]
      .filter(({ name, state }) => state !== "synced" && isChosen(name))
      .sort(
        (a, b) => Number(b.state === "unreachable") - Number(a.state === "unreachable") || bytewise(a.name, b.name),
      ),
    warnings: [...warned]
      .map(([text, refs]) => ({ text, refs }))
      .sort((a, b) => b.refs.length - a.refs.length || bytewise(a.text, b.text)),
    rows: [...rows.values()].filter(({ shown }) => shown.length > 0).sort(worstRowFirst),
  };
}

function emptyRow({ row: key, status: { ref } }: Workload): Row {
  return { key, ref: { ...ref, cluster: "" }, shown: [], worst: Infinity, asBad: 0, total: 0, ready: 0, down: 0 };
}

function isPlacedBy({ cluster, namespace, kind }: Filters, ref: Ref): boolean {
  return (
    (!cluster || cluster === ref.cluster) && (!namespace || namespace === ref.namespace) && (!kind || kind === ref.kind)
  );
}

/** Of those that are down, first the ones that no other cluster stands in for. */
function worstRowFirst(a: Row, b: Row): number {
  const isAllDown = ({ down, total }: Row): number => Number(down === total);
  return a.worst - b.worst || isAllDown(b) - isAllDown(a) || b.asBad - a.asBad || compareRefs(a.ref, b.ref);
}

export function worstFirst(workloads: readonly Workload[]): Workload[] {
  return workloads.toSorted((a, b) => a.rank - b.rank || compareRefs(a.status.ref, b.status.ref));
}
