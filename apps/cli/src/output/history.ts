import type { History, Recovery, Transition } from "@muster/api/fleet";
import { Table } from "./table.js";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { formatDuration, gistOf, hanging, inStateColour, markOf, nameOf, servingCell } from "./words.js";

export function historyLines(screen: Screen, history: History, wide: boolean): string[] {
  const { ref, state, flapping, transitions, recovery, deletedAt } = history;
  const rows = transitions.map((transition, index) => {
    const { at, status, phase = "-" } = transition;
    return [
      timeCell(at),
      stateCell(screen, transition),
      servingCell(screen, status),
      lengthCell(screen, transition, transitions[index + 1]),
      String(status.generation),
      phase,
      detailCell(transition),
    ];
  });
  const place = visible([ref.cluster, ref.namespace].filter(Boolean).join("/"));
  const standing = deletedAt ? `deleted ${formatDuration(screen.now(ref.cluster) - Date.parse(deletedAt))} ago` : state;
  const headline = `${place}  ${screen.paint("bold", nameOf(ref))}  ${inStateColour(screen, state, standing)}`;
  return [
    `${markOf(screen, state)} ${headline}${flapping ? screen.paint("yellow", " (flapping)") : ""}`,
    ...(recovery && recovery.phases.length > 0 ? hanging(screen, "", "  ", summaryOf(recovery)) : []),
    "",
    ...new Table(screen, ["TIME", "STATE", "SERVING", "FOR", "GENERATION", "PHASE", "DETAIL"], wide).lines(rows),
  ];
}

/** The transitions of many objects, oldest first. */
export function transitionLines(screen: Screen, transitions: readonly Transition[], wide: boolean): string[] {
  const rows = transitions.map((transition) => {
    const { at, status, previousState, event, phase = "-" } = transition;
    const { ref } = status;
    return [
      timeCell(at),
      visible(ref.cluster),
      visible(ref.namespace) || "-",
      nameOf(ref),
      event === "recreated" ? "deleted" : (previousState ?? "-"),
      stateCell(screen, transition),
      servingCell(screen, status),
      ...(wide ? [String(status.generation), phase] : []),
      detailCell(transition),
    ];
  });
  const more = wide ? ["GENERATION", "PHASE"] : [];
  const header = ["TIME", "CLUSTER", "NAMESPACE", "NAME", "WAS", "STATE", "SERVING", ...more, "DETAIL"];
  return new Table(screen, header, wide).lines(rows);
}

function timeCell(at: string): string {
  return visible(at.replace(/\.\d+Z$/, "Z"));
}

function stateCell(screen: Screen, { status: { state }, event }: Transition): string {
  return `${markOf(screen, state)} ${inStateColour(screen, state, event === "deleted" ? event : state)}`;
}

function lengthCell(screen: Screen, { at, status }: Transition, next: Transition | undefined): string {
  return formatDuration((next ? Date.parse(next.at) : screen.now(status.ref.cluster)) - Date.parse(at));
}

function detailCell({ status, event }: Transition): string {
  return event === "deleted" ? "" : `${event === "recreated" ? "made again; " : ""}${gistOf(status)}`;
}

function summaryOf({ ended, partial, phases }: Recovery): string {
  const total = formatDuration(1000 * phases.reduce((sum, { seconds }) => sum + seconds, 0));
  const parts = phases.map(({ phase, seconds }) => `${phase} ${seconds < 1 ? "<1s" : formatDuration(1000 * seconds)}`);
  return `${ended ? "Last time to ready:" : "Not ready for"} ${partial ? "at least " : ""}${total} (${parts.join(", ")})`;
}
