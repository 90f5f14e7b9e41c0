import type { History, Transition, Transitions } from "@muster/api/fleet";
import { knownOf, redactStatus } from "./redact.js";
import { keep, type Viewer } from "./viewer.js";

function redactEach(viewer: Viewer, transitions: readonly Transition[]): Promise<Transition[]> {
  return Promise.all(transitions.map(async (one) => ({ ...one, status: await redactStatus(viewer, one.status) })));
}

export async function redactHistory(viewer: Viewer, history: History): Promise<History> {
  const { transitions, recovery, deletedAt, ...status } = history;
  return {
    ...(await redactStatus(viewer, status)),
    transitions: await redactEach(viewer, transitions),
    ...(recovery && { recovery }),
    ...(deletedAt !== undefined && { deletedAt }),
  };
}

export async function redactTransitions(
  viewer: Viewer,
  { items, unsynced, starts }: Transitions,
): Promise<Transitions> {
  return {
    items: await redactEach(viewer, await keep(items, ({ status }) => viewer.sees(status.ref))),
    unsynced: await knownOf(viewer, unsynced),
    starts: await keep(starts, ({ cluster }) => viewer.knows(cluster)),
  };
}
