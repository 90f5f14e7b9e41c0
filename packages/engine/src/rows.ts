import type { Ref, State, Status } from "@muster/readiness";
import type { Phase } from "@muster/readiness/rules";

export interface LiveStatus extends Status {
  /** When `unknown`: the last verdict that Muster was sure of, and until when. */
  readonly lastKnown?: { readonly state: State; readonly at: string };
  /** It keeps losing its readiness although nobody changes it. */
  readonly flapping?: boolean;
}

/** A status, with what it takes to select it. Small and plain, since it crosses threads. */
export interface Row {
  readonly status: LiveStatus;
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

/** Adds what only a witness knows: when the state changed, what it was before it went out of sight, whether it flaps. */
export function afterWitnessing(previous: Row | undefined, next: Row, now: Date): Row {
  return previous?.uid === next.uid ? withLapses(previous, withTimes(previous, next, now), now.getTime()) : next;
}

function withLapses(previous: Row, next: Row, now: number): Row {
  const { state, generation } = next.status;
  const lapsed =
    previous.status.ready &&
    (state === "progressing" || state === "failing") &&
    generation === previous.status.generation;
  const lapses = lapsed ? [...(previous.lapses ?? []), now].slice(-flapping.lapses) : previous.lapses;
  if (!lapses) return next;
  const row = { ...next, lapses };
  return now < calmAt(row) ? { ...row, status: { ...row.status, flapping: true } } : row;
}

function withTimes(previous: Row, next: Row, now: Date): Row {
  const { state, since, lastKnown } = previous.status;
  const at = now.toISOString().replace(/\.\d+Z$/, "Z");
  if (next.status.state === state) {
    return { ...next, status: { ...next.status, since: since || next.status.since, ...(lastKnown && { lastKnown }) } };
  }
  // What happened during the gap, and when, only the objects can tell.
  if (state === "unknown") return next;
  return {
    ...next,
    status: { ...next.status, since: at, ...(next.status.state === "unknown" && { lastKnown: { state, at } }) },
  };
}
