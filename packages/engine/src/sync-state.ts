import { isUnseen, limitedTo } from "@muster/predicates";
import type { Coverage, Kind } from "@muster/predicates";
import type { Table } from "./cache/table.js";

export interface KindState {
  readonly group: string;
  readonly kind: string;
  readonly plural: string;
  readonly shortNames?: readonly string[] | undefined;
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
  /** The GPU pods that nothing controls, if there are any. */
  readonly barePods?: { readonly ready: number; readonly total: number };
  /** The moment at which time stands still, for a dump that records one. */
  readonly takenAt: string;
}

export interface Wanted {
  /** If the source sees only these. */
  readonly namespaces?: readonly string[] | undefined;
  /** The kinds that were asked about by name. */
  readonly asked: readonly Kind[];
}

function refusalOf({ coverage }: Table): string | undefined {
  return coverage.state === "omitted" ? coverage.forbidden : undefined;
}

/** A role may leave optional kinds out. Whoever has only some namespaces is not expected to see Nodes and the like. */
function isExcused(table: Table, { namespaces, asked }: Wanted): boolean {
  const { kind, coverage } = table;
  if (asked.includes(kind)) return false;
  return (
    refusalOf(table) !== undefined || (namespaces !== undefined && coverage.state === "forbidden" && !kind.namespaced)
  );
}

function someKinds(kinds: readonly KindState[]): string {
  const names = kinds.map(({ kind }) => kind);
  return names.length > 4 ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more kinds` : names.join(", ");
}

export function syncStateOf(name: string, tables: readonly Table[], wanted: Wanted): Omit<SyncState, "takenAt"> {
  const kinds = tables.map((table): KindState => {
    const {
      kind: { group, kind, plural, shortNames },
      coverage,
      objects,
    } = table;
    const refusal = refusalOf(table);
    const state = refusal === undefined ? coverage.state : "forbidden";
    const message = refusal ?? (isUnseen(coverage) ? coverage.message : "");
    const count = coverage.state === "omitted" ? 0 : objects.size;
    return { group, kind, plural, shortNames, state, message, objects: count };
  });
  const waiting = kinds.filter(({ state }) => state === "syncing");
  if (waiting.length > 0)
    return {
      name,
      kinds,
      state: "syncing",
      message: `${kinds.length - waiting.length} of ${kinds.length} kinds listed`,
    };

  const excused = tables.map((table) => isExcused(table, wanted));
  const lost = kinds.filter(({ state }, at) => !excused[at] && (state === "forbidden" || state === "unreachable"));
  const [first] = lost;
  if (!first) {
    const leftOut = kinds.filter(({ state }) => state === "forbidden");
    const lacks =
      leftOut.length > 0
        ? `Muster may not read ${someKinds(leftOut)}, which would add detail; muster rbac has the rights`
        : "";
    return { name, kinds, state: "synced", message: wanted.namespaces ? limitedTo(wanted.namespaces) : lacks };
  }
  const cutOff = lost.find(({ state }) => state === "unreachable");
  if (cutOff && !kinds.some(({ state }) => state === "synced"))
    return { name, kinds, state: "unreachable", message: cutOff.message };
  return { name, kinds, state: "degraded", message: `cannot see ${someKinds(lost)}: ${first.message}` };
}
