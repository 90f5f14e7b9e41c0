import type { Ref, State, Status } from "@muster/readiness";

export interface LiveStatus extends Status {
  /** When `unknown`: the last verdict that Muster was sure of, and until when. */
  readonly lastKnown?: { readonly state: State; readonly at: string };
}

/** A status, with what it takes to select it. Small and plain, since it crosses threads. */
export interface Row {
  readonly status: LiveStatus;
  readonly uid: string;
  readonly labels: Readonly<Record<string, string>>;
}

/** Tells objects apart within a cluster, whichever version they are read in. */
export function rowKey({ apiVersion, kind, namespace, name }: Omit<Ref, "cluster">): string {
  return `${apiVersion.slice(0, apiVersion.indexOf("/") + 1)}${kind}/${namespace}/${name}`;
}

/** Adds what only a witness knows: when the state changed, and what it was before it went out of sight. */
export function afterWitnessing(previous: Row | undefined, next: Row, now: Date): Row {
  if (previous?.uid !== next.uid) return next;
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
