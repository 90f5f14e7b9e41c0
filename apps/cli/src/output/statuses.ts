import { refKey } from "@muster/api/fleet";
import type { Ref, Status } from "@muster/api/fleet";
import { Table } from "./table.js";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { ageOf, gistOf, inStateColour, markOf, nameOf, servingCell } from "./words.js";

export interface StatusTable {
  /** A bare ref is an object that has left the list. */
  lines(items: readonly (Status | Ref)[]): string[];
}

const ageColumn = 5;

export function createStatusTable(screen: Screen, wide: boolean): StatusTable {
  const more = (...cells: string[]): string[] => (wide ? cells : []);
  const table = new Table(
    screen,
    ["CLUSTER", "NAMESPACE", "NAME", "STATE", "SERVING", "FOR", ...more("GENERATION", "REASON"), "DETAIL"],
    wide,
  );
  const lastShown = new Map<string, string>();
  const place = (ref: Ref): string[] => [visible(ref.cluster), visible(ref.namespace) || "-", nameOf(ref)];

  function row(item: Status | Ref): string[] {
    if (!("ref" in item)) return [...place(item), screen.paint("dim", "- removed"), "-", "-", ...more("-", "-"), ""];
    const { ref, state, drift, flapping, generation, reason, message } = item;
    const gist = gistOf(item);
    return [
      ...place(ref),
      `${markOf(screen, state)} ${inStateColour(screen, state, state)}${drift ? " (drift)" : ""}${flapping ? " (flapping)" : ""}`,
      servingCell(screen, item),
      ageOf(screen, item) || "-",
      ...more(String(generation), visible(reason)),
      wide && !gist.includes(visible(message)) ? `${visible(message)} ← ${gist}` : gist,
    ];
  }

  /** A watch also tells of changes to fields that the table does not show. */
  function isNews(item: Status | Ref, cells: readonly string[]): boolean {
    const key = refKey("ref" in item ? item.ref : item);
    const shown = cells.toSpliced(ageColumn, 1).join("\t");
    const repeats = lastShown.get(key) === shown;
    if ("ref" in item) lastShown.set(key, shown);
    else lastShown.delete(key);
    return !repeats;
  }

  return {
    lines(items) {
      const rows = items.map((item) => ({ item, cells: row(item) })).filter(({ item, cells }) => isNews(item, cells));
      const routine = rows.filter(({ item }) => "ref" in item && item.ready && item.warnings.length === 0);
      return table.lines(
        rows.map(({ cells }) => cells),
        new Set(routine.map(({ cells }) => cells)),
      );
    },
  };
}
