// A gate's progress: on a terminal a table that is drawn again, and in a log a line for each change.
import { describeDifferences, refKey } from "@muster/api/fleet";
import type { ClusterInfo, FleetCause, GateProgress, Rollout, Status } from "@muster/api/fleet";
import { causeLines } from "./causes.js";
import { stringWidth, wrap } from "./measure.js";
import { changeLines } from "./rollouts.js";
import { createStatusTable } from "./statuses.js";
import type { Screen } from "./terminal.js";
import { qualifiedName, someOf } from "./tree.js";
import { visible } from "./visible.js";
import { formatDuration, gistOf, hanging, inStateColour, markOf, nameOf, servingNote } from "./words.js";

export interface Display {
  show(progress: GateProgress, clusters: readonly ClusterInfo[]): void;
  close(): void;
}

type Output = Pick<NodeJS.WriteStream, "write" | "isTTY" | "rows" | "columns" | "moveCursor" | "clearScreenDown">;

const frameMs = 1000;
const mostNamed = 5;

export function openDisplay(stream: Output, screen: Screen, stableForMs: number): Display {
  const isLive = stream.isTTY && stream.rows > 2 && stream.columns > 0 && process.env.TERM !== "dumb";
  return (isLive ? liveTable : changeLog)(stream, screen, stableForMs);
}

/** With a row for each cluster that cannot be seen. A star stands for what has no name. */
function rowsOf({ items, unsynced }: GateProgress, clusters: readonly ClusterInfo[]): Status[] {
  const unseen = unsynced.map((cluster): Status => {
    const { state = "synced", message = "" } = clusters.find(({ name }) => name === cluster) ?? {};
    return {
      ref: { cluster, apiVersion: "", kind: "", namespace: "", name: "" },
      ...{ state: "unknown", ready: false, reason: "Unsynced", drift: false, generation: 0, since: "", warnings: [] },
      message: `the cluster ${state === "synced" ? "cannot be seen in full" : `is ${state}`}${message && `: ${message}`}`,
    };
  });
  return [...items, ...unseen].map((row) => ({
    ...row,
    ref: { ...row.ref, kind: row.ref.kind || "*", name: row.ref.name || "*" },
  }));
}

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

function summaryOf({ stage, items, unsynced }: GateProgress, stableForMs: number): string {
  const clusters = count(new Set(items.map(({ ref }) => ref.cluster)).size, "cluster");
  const stable = formatDuration(stableForMs);
  if (stage === "passed")
    return `Passed: ${count(items.length, "object")} ready in ${clusters}${stableForMs > 0 ? `, for ${stable} without a break` : ""}`;
  if (stage === "stabilizing") return `All ready; that must last for ${stable}`;
  if (stage === "confirming") return "All ready; making sure that it is up to date";
  const unseen = unsynced.length > 0 ? `; ${count(unsynced.length, "cluster")} cannot be seen` : "";
  return `${items.filter(({ ready }) => ready).length} of ${count(items.length, "object")} ready${unseen}`;
}

/** Only those of kinds that Kubernetes does not have, of which one might expect otherwise. */
function passedOverLines({ passedOver }: GateProgress): string[] {
  const lines = passedOver
    .filter(({ message }) => message !== "has no readiness")
    .map(({ ref, message }) => `Passed over ${nameOf(ref)}: ${visible(message)}`);
  return [...new Set(lines)];
}

function changeLog(stream: Output, screen: Screen, stableForMs: number): Display {
  let shown = new Set<string>();
  let before = new Map<string, Status>();
  const place = ({ ref }: Status): string =>
    `${visible([ref.cluster, ref.namespace].filter(Boolean).join("/"))}  ${nameOf(ref)}`;
  return {
    show(progress, clusters) {
      const rows = new Map(rowsOf(progress, clusters).map((row) => [refKey(row.ref), row]));
      const gone = [...before].filter(([key, { ref }]) => !rows.has(key) && ref.name !== "*" && ref.apiVersion !== "");
      const lines = [
        ...passedOverLines(progress),
        ...[...rows.values()].map(
          (row) =>
            `${markOf(screen, row.state)} ${place(row)} ${inStateColour(screen, row.state, row.state)}${servingNote(row)}  ${gistOf(row)}`,
        ),
        ...gone
          .filter(([, { ref, reason }]) => reason !== "Absent" && !progress.unsynced.includes(ref.cluster))
          .map(([, row]) => `- ${place(row)} is no longer waited for`),
        ...(["stabilizing", "passed"].includes(progress.stage) ? [summaryOf(progress, stableForMs)] : []),
      ];
      const time = screen.paint("dim", formatDuration(performance.now()).padStart(5));
      for (const line of lines) if (!shown.has(line)) stream.write(`${time} ${line}\n`);
      [shown, before] = [new Set(lines), rows];
    },
    close: () => undefined,
  };
}

function liveTable(stream: Output, screen: Screen, stableForMs: number): Display {
  let drawn = 0;
  let latest: Parameters<Display["show"]> | undefined;

  function draw(height: number): void {
    if (!latest) return;
    const [progress] = latest;
    const { columns } = stream;
    const fitted = (lines: readonly string[]): string[] =>
      lines.flatMap((line) => (stringWidth(line) > columns ? wrap(line, columns).split("\n") : line));
    const tableOf = (rows: readonly Status[]): string[] =>
      fitted(createStatusTable({ ...screen, columns }, false).lines(rows));
    const soFar =
      progress.stage === "stabilizing"
        ? ` (${formatDuration(Date.now() - Date.parse(progress.readySince))} so far)`
        : "";
    const summary = screen.paint("bold", summaryOf(progress, stableForMs) + soFar);
    const footer = fitted([`${screen.paint("dim", formatDuration(performance.now()))}  ${summary}`]);
    const rows = rowsOf(...latest);
    let table = [...tableOf(rows), ...fitted(passedOverLines(progress).map((line) => screen.paint("dim", line)))];
    // The cursor cannot go back over what has scrolled away.
    const room = Math.max(1, height - footer.length);
    if (table.length > room) {
      const worstFirst = rows.toSorted((a, b) => rank(a) - rank(b)).slice(0, room);
      table = [...tableOf(worstFirst).slice(0, room - 1), screen.paint("dim", "…")];
    }
    stream.moveCursor(0, -drawn);
    stream.clearScreenDown();
    stream.write([...table, ...footer, ""].join("\n"));
    drawn = table.length + footer.length;
  }

  const timer = setInterval(() => draw(stream.rows - 1), frameMs).unref();
  return {
    show(...state) {
      latest = state;
      draw(stream.rows - 1);
    },
    close() {
      clearInterval(timer);
      draw(Infinity);
    },
  };
}

function rank({ state }: Status): number {
  return state === "failing" ? 0 : state === "ready" ? 2 : 1;
}

/** What kept the gate shut: what has no root cause, then each root cause, then what changed. */
export function failureLines(
  screen: Screen,
  progress: GateProgress,
  { rootCauses, rollouts }: { readonly rootCauses: readonly FleetCause[]; readonly rollouts: readonly Rollout[] },
  clusters: readonly ClusterInfo[],
): string[] {
  const explained = new Set(rootCauses.flatMap(({ blocks }) => blocks.map(refKey)));
  const others = rowsOf(progress, clusters).filter(({ ready, ref }) => !ready && !explained.has(refKey(ref)));
  const otherLines = alike(others, (row) => [row.ref.namespace, nameOf(row.ref), gistOf(row)]).flatMap((rows) => {
    const [row] = rows;
    const head = `${markOf(screen, row.state)} ${clustersOf(rows)}  ${screen.paint("bold", qualifiedName(row.ref))}`;
    return [head, ...hanging(screen, "  ", "  ", gistOf(row))];
  });
  const changes = alike(rollouts, (one) => [one.ref.namespace, nameOf(one.ref), describeDifferences(one)]).flatMap(
    (same) => [
      ...changeLines(screen, same[0], ` in ${clustersOf(same)}`),
      ...[...new Set(same.map(({ undo }) => undo))]
        .slice(1, mostNamed)
        .map((undo) => `${" ".repeat(14)}${visible(undo)}`),
    ],
  );
  const tooLate =
    progress.stage === "waiting" ? [] : ["All was ready, but the time ran out before that was certain or had lasted."];
  return [tooLate, otherLines, causeLines(screen, rootCauses, false), changes].flatMap((lines) =>
    lines.length > 0 ? ["", ...lines] : [],
  );
}

function clustersOf(items: readonly Pick<Status, "ref">[]): string {
  return visible(someOf([...new Set(items.map(({ ref }) => ref.cluster))], mostNamed));
}

function alike<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
