import type { Ref, Status } from "@muster/readiness";
import type { Phase } from "@muster/readiness/rules";

/** A status, with what it takes to select it. Small and plain, since it crosses threads. */
export interface Row {
  readonly status: Status;
  readonly uid: string;
  readonly labels: Readonly<Record<string, string>>;
  /** Unless it is ready. */
  readonly phase?: Phase | undefined;
  /** When it last lost its readiness within one generation, in milliseconds since the epoch, oldest first. */
  readonly lapses?: readonly number[];
}

const flapping = { lapses: 3, withinMs: 15 * 60_000 };

/** When a row that is marked as flapping stops being so, unless it lapses again. */
export function calmAt({ lapses = [] }: Row): number {
  return (lapses.at(-flapping.lapses) ?? -Infinity) + flapping.withinMs;
}

/** Tells objects apart within a cluster, whichever version they are read in. */
export function rowKey({ apiVersion, kind, namespace, name }: Omit<Ref, "cluster">): string {
  return `${apiVersion.slice(0, apiVersion.indexOf("/") + 1)}${kind}/${namespace}/${name}`;
}

/** Adds what only earlier rows tell: when the state changed, what it was before it became unknown, whether it flaps. */
export function withHistory(previous: Row | undefined, next: Row, now: Date): Row {
  if (previous?.uid !== next.uid) return next;
  // Assigned and not spread: with so many shapes of row, spreading is many times slower.
  const status: Writable<Status> = Object.assign({}, next.status);
  const row: Writable<Row> = Object.assign({}, next);
  row.status = status;
  addTimes(status, previous.status, now);
  const lapses = lapsesAfter(previous, status, now.getTime());
  if (lapses) row.lapses = lapses;
  if (now.getTime() < calmAt(row)) status.flapping = true;
  return row;
}

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

function lapsesAfter({ status, lapses }: Row, { state, generation }: Status, now: number): Row["lapses"] {
  const lapsed = status.ready && (state === "progressing" || state === "failing") && generation === status.generation;
  return lapsed ? [...(lapses ?? []), now].slice(-flapping.lapses) : lapses;
}

function addTimes(status: Writable<Status>, { state, since, lastKnown }: Status, now: Date): void {
  // What happened during a gap, and when, only the objects can tell.
  if (state === "unknown" && status.state !== state) return;
  if (status.state === state) {
    if (since) status.since = since;
    if (lastKnown) status.lastKnown = lastKnown;
  } else {
    status.since = timestampOf(now);
    if (status.state === "unknown") status.lastKnown = { state, at: status.since };
  }
}

/** To the second, as Kubernetes writes them. */
export function timestampOf(moment: Date): string {
  return moment.toISOString().replace(/\.\d+Z$/, "Z");
}
