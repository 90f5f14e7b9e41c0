import type { History, Recovery } from "@muster/api/fleet";
import { Table } from "./table.js";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { formatDuration, gistOf, hanging, inStateColour, markOf, nameOf, servingCell } from "./words.js";

export function historyLines(screen: Screen, history: History, wide: boolean): string[] {
  const { ref, state, flapping, transitions, recovery } = history;
  const rows = transitions.map(({ at, status, phase = "-" }, index) => {
    const next = transitions[index + 1];
    return [
      visible(at.replace(/\.\d+Z$/, "Z")),
      `${markOf(screen, status.state)} ${inStateColour(screen, status.state, status.state)}`,
      servingCell(screen, status),
      formatDuration((next ? Date.parse(next.at) : screen.now(ref.cluster)) - Date.parse(at)),
      String(status.generation),
      phase,
      gistOf(status),
    ];
  });
  const place = visible([ref.cluster, ref.namespace].filter(Boolean).join("/"));
  const headline = `${place}  ${screen.paint("bold", nameOf(ref))}  ${inStateColour(screen, state, state)}`;
  return [
    `${markOf(screen, state)} ${headline}${flapping ? screen.paint("yellow", " (flapping)") : ""}`,
    ...(recovery && recovery.phases.length > 0 ? hanging(screen, "", "  ", summaryOf(recovery)) : []),
    "",
    ...new Table(screen, ["TIME", "STATE", "SERVING", "FOR", "GENERATION", "PHASE", "DETAIL"], wide).lines(rows),
  ];
}

function summaryOf({ ended, partial, phases }: Recovery): string {
  const total = formatDuration(1000 * phases.reduce((sum, { seconds }) => sum + seconds, 0));
  const parts = phases.map(({ phase, seconds }) => `${phase} ${seconds < 1 ? "<1s" : formatDuration(1000 * seconds)}`);
  return `${ended ? "Last time to ready:" : "Not ready for"} ${partial ? "at least " : ""}${total} (${parts.join(", ")})`;
}
