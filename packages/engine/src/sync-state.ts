import { isUnseen, limitedTo } from "@muster/predicates";
import type { Coverage, Kind } from "@muster/predicates";
import type { Table } from "./cache/table.js";

export interface KindState {
  readonly group: string;
  readonly kind: string;
  readonly plural: string;
  readonly state: Coverage["state"];
  readonly message: string;
  readonly objects: number;
}

/** How much of a cluster can be seen. */
export interface SyncState {
  readonly name: string;
  readonly state: "syncing" | "synced" | "degraded" | "unreachable";
  readonly message: string;
  readonly kinds: readonly KindState[];
  /** If only these are seen. */
  readonly namespaces?: readonly string[];
  /** The moment at which time stands still, for a dump that records one. */
  readonly takenAt: string;
}

interface Limit {
  readonly namespaces: readonly string[];
  /** The kinds that were asked about. */
  readonly subjects: readonly Kind[];
}

/** Whoever has only some namespaces is not expected to see Nodes and the like, which add detail to verdicts. */
function isExcused({ kind, coverage }: Table, limit: Limit | undefined): boolean {
  return limit !== undefined && coverage.state === "forbidden" && !kind.namespaced && !limit.subjects.includes(kind);
}

export function syncStateOf(name: string, tables: readonly Table[], limit?: Limit): Omit<SyncState, "takenAt"> {
  const kinds = tables.map(({ kind: { group, kind, plural }, coverage, objects }) => ({
    group,
    kind,
    plural,
    state: coverage.state,
    message: isUnseen(coverage) ? coverage.message : "",
    objects: objects.size,
  }));
  const waiting = kinds.filter(({ state }) => state === "syncing");
  if (waiting.length > 0)
    return {
      name,
      kinds,
      state: "syncing",
      message: `${kinds.length - waiting.length} of ${kinds.length} kinds listed`,
    };

  const excused = tables.map((table) => isExcused(table, limit));
  const lost = kinds.filter(({ state }, at) => !excused[at] && (state === "forbidden" || state === "unreachable"));
  const [first] = lost;
  if (!first) return { name, kinds, state: "synced", message: limit ? limitedTo(limit.namespaces) : "" };
  const cutOff = lost.find(({ state }) => state === "unreachable");
  if (cutOff && !kinds.some(({ state }) => state === "synced"))
    return { name, kinds, state: "unreachable", message: cutOff.message };
  const names = lost.map(({ kind }) => kind);
  const listed =
    names.length > 4 ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more kinds` : names.join(", ");
  return { name, kinds, state: "degraded", message: `cannot see ${listed}: ${first.message}` };
}
