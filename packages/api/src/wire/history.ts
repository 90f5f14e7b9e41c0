import { FleetError } from "../fleet/index.js";
import type { History, Transition, TransitionFilter, Transitions } from "../fleet/index.js";
import { Phase, TransitionEvent } from "../generated/muster/v1/history.js";
import type { Transition as WireTransition } from "../generated/muster/v1/history.js";
import type * as wire from "../generated/muster/v1/readiness_service.js";
import { State } from "../generated/muster/v1/status.js";
import { decodeStatus } from "./decode.js";
import { encodeStatus } from "./encode.js";
import { phases, states } from "./enums.js";
import { decodeFilter, encodeFilter } from "./requests.js";

const transitionsPerMessage = 200;

const events = {
  deleted: TransitionEvent.TRANSITION_EVENT_DELETED,
  recreated: TransitionEvent.TRANSITION_EVENT_RECREATED,
} as const;

function encodeTransition({ at, status, phase, event, previousState }: Transition): WireTransition {
  return {
    at,
    status: encodeStatus(status),
    phase: phase ? phases.encode(phase) : Phase.PHASE_UNSPECIFIED,
    event: event ? events[event] : TransitionEvent.TRANSITION_EVENT_UNSPECIFIED,
    previousState: previousState ? states.encode(previousState) : State.STATE_UNSPECIFIED,
  };
}

function decodeTransition({ at, status, phase, event, previousState }: WireTransition): Transition {
  return {
    at,
    status: decodeStatus(status),
    ...(phase !== Phase.PHASE_UNSPECIFIED && { phase: phases.decode(phase) }),
    ...(event === events.deleted && { event: "deleted" }),
    ...(event === events.recreated && { event: "recreated" }),
    ...(previousState !== State.STATE_UNSPECIFIED && { previousState: states.decode(previousState) }),
  };
}

export function encodeHistory({ transitions, recovery, deletedAt = "", ...status }: History): wire.GetHistoryResponse {
  return {
    status: encodeStatus(status),
    transitions: transitions.map(encodeTransition),
    recovery: recovery && {
      ...recovery,
      phases: recovery.phases.map((time) => ({ ...time, phase: phases.encode(time.phase) })),
    },
    deletedAt,
  };
}

export function decodeHistory({ status, transitions, recovery, deletedAt }: wire.GetHistoryResponse): History {
  return {
    ...decodeStatus(status),
    transitions: transitions.map(decodeTransition),
    ...(recovery && {
      recovery: { ...recovery, phases: recovery.phases.map((time) => ({ ...time, phase: phases.decode(time.phase) })) },
    }),
    ...(deletedAt && { deletedAt }),
  };
}

export function encodeTransitionFilter(filter: TransitionFilter): wire.ListTransitionsRequest {
  return { filter: encodeFilter(filter), sinceSeconds: filter.sinceSeconds ?? 0 };
}

export function decodeTransitionFilter({ filter, sinceSeconds }: wire.ListTransitionsRequest): TransitionFilter {
  if (!(sinceSeconds >= 0)) throw new FleetError("invalid-argument", "since_seconds must be 0 or more");
  return { ...decodeFilter(filter), sinceSeconds };
}

/** At least one message, the last of which has the clusters. */
export function* encodeTransitions({ items, unsynced, starts }: Transitions): Iterable<wire.ListTransitionsResponse> {
  for (let at = 0; at < items.length; at += transitionsPerMessage) {
    yield { items: items.slice(at, at + transitionsPerMessage).map(encodeTransition), unsynced: [], starts: [] };
  }
  yield { items: [], unsynced, starts };
}

export function decodeTransitions({ items, unsynced, starts }: wire.ListTransitionsResponse): Transitions {
  return { items: items.map(decodeTransition), unsynced, starts };
}
