import { compareRefs, refKey } from "@muster/api/fleet";
import type { ClusterCauses, ClusterSummary, FleetCause, Ref, Status } from "@muster/api/fleet";
import { states, traitsOf, type Filters, type Trait } from "./address.js";
import type { FleetCache } from "./cache.js";

/** The workloads of one kind, namespace and name. */
export interface Row {
  readonly key: string;
  /** Without a cluster. */
  readonly ref: Ref;
  /** By cluster. */
  readonly cells: Map<string, Status>;
  readonly standing: Standing;
}

export interface Overview {
  /** Of the workloads that pass every filter but `show`. */
  readonly counts: ReadonlyMap<Trait, number>;
  readonly matching: number;
  readonly notReady: number;
  /** Those that block most come first. `blocks` holds only what passes the filters. */
  readonly causes: readonly FleetCause[];
  /** The clusters whose causes could not be had. */
  readonly unexplained: readonly ClusterCauses[];
  /** They may hold what the filters ask for, so only the cluster filter leaves any out. */
  readonly unseen: readonly ClusterSummary[];
  /** Worst first. */
  readonly rows: readonly Row[];
}

/** How badly a row or a column is doing. */
class Standing {
  worst = Infinity;
  notReady = 0;

  add({ state, ready, drift, flapping }: Status): void {
    const rank = states.indexOf(state);
    // Ready, but worth a look: before the merely suspended.
    this.worst = Math.min(this.worst, drift || flapping ? Math.min(rank, states.indexOf("terminating")) : rank);
    if (!ready) this.notReady++;
  }

  compare(other: Standing): number {
    return this.worst === other.worst ? other.notReady - this.notReady : this.worst - other.worst;
  }
}

const bytewise = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export function overviewOf({ workloads, clusters, causes }: FleetCache, filters: Filters): Overview {
  const words = filters.q.toLowerCase().split(/\s+/).filter(Boolean);
  const labelled = new Map([...clusters.values()].map(({ name, labels }) => [name, labelsText(labels)]));
  const counts = new Map<Trait, number>();
  const rows = new Map<string, Row>();
  const blocked = new Set<string>();
  let matching = 0;

  for (const [key, { status, row: rowKey, text }] of workloads) {
    const { ref } = status;
    if (!isPlacedBy(filters, ref)) continue;
    if (!words.every((word) => text.includes(word) || labelled.get(ref.cluster)?.includes(word))) continue;
    const own = traitsOf(status);
    for (const trait of own) counts.set(trait, (counts.get(trait) ?? 0) + 1);
    if (filters.show.length > 0 && !filters.show.some((trait) => own.includes(trait))) continue;

    const row = rows.get(rowKey) ?? {
      key: rowKey,
      ref: { ...ref, cluster: "" },
      cells: new Map(),
      standing: new Standing(),
    };
    rows.set(rowKey, row);
    row.cells.set(ref.cluster, status);
    row.standing.add(status);
    matching++;
    if (!status.ready) blocked.add(key);
  }

  const isChosen = (cluster: string): boolean => clusters.has(cluster) && [cluster, ""].includes(filters.cluster);
  return {
    counts,
    matching,
    notReady: blocked.size,
    causes: ranked([...causes.values()], blocked),
    unexplained: [...causes.values()].filter(({ cluster, failure }) => failure !== undefined && isChosen(cluster)),
    unseen: [...clusters.values()]
      .filter(({ name, state }) => state !== "synced" && isChosen(name))
      .sort(
        (a, b) => Number(b.state === "unreachable") - Number(a.state === "unreachable") || bytewise(a.name, b.name),
      ),
    rows: [...rows.values()].sort((a, b) => a.standing.compare(b.standing) || compareRefs(a.ref, b.ref)),
  };
}

function isPlacedBy({ cluster, namespace, kind }: Filters, ref: Ref): boolean {
  return (
    (!cluster || cluster === ref.cluster) && (!namespace || namespace === ref.namespace) && (!kind || kind === ref.kind)
  );
}

function labelsText(labels: ClusterSummary["labels"]): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`.toLowerCase())
    .join(" ");
}

/** Causes trail the statuses a little, so one whose workloads have all recovered goes at once. */
function ranked(byCluster: readonly ClusterCauses[], blocked: ReadonlySet<string>): FleetCause[] {
  return byCluster
    .flatMap(({ causes }) => causes)
    .map((cause) => ({ ...cause, blocks: cause.blocks.filter((ref) => blocked.has(refKey(ref))) }))
    .filter(({ blocks }) => blocks.length > 0)
    .sort(
      (a, b) =>
        b.blocks.length - a.blocks.length ||
        states.indexOf(a.state) - states.indexOf(b.state) ||
        compareRefs(a.ref, b.ref),
    );
}

/** The clusters that run these rows, worst first, and then those that might but cannot be seen. */
export function columnsOf(rows: readonly Row[], unseen: readonly ClusterSummary[]): string[] {
  const standings = new Map<string, Standing>();
  for (const { cells } of rows) {
    for (const [cluster, status] of cells) {
      const standing = standings.get(cluster) ?? new Standing();
      standings.set(cluster, standing);
      standing.add(status);
    }
  }
  const running = [...standings].sort(([a, first], [b, second]) => first.compare(second) || bytewise(a, b));
  return [...running.map(([name]) => name), ...unseen.map(({ name }) => name).filter((name) => !standings.has(name))];
}
