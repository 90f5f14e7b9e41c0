import type { History } from "../fleet/index.js";
import { Phase } from "../generated/muster/v1/history.js";
import type { GetHistoryResponse } from "../generated/muster/v1/readiness_service.js";
import { decodeStatus } from "./decode.js";
import { encodeStatus } from "./encode.js";
import { phases } from "./enums.js";

export function encodeHistory({ transitions, recovery, ...status }: History): GetHistoryResponse {
  return {
    status: encodeStatus(status),
    transitions: transitions.map(({ at, status, phase }) => ({
      at,
      status: encodeStatus(status),
      phase: phase ? phases.encode(phase) : Phase.PHASE_UNSPECIFIED,
    })),
    recovery: recovery && {
      ...recovery,
      phases: recovery.phases.map((time) => ({ ...time, phase: phases.encode(time.phase) })),
    },
  };
}

export function decodeHistory({ status, transitions, recovery }: GetHistoryResponse): History {
  return {
    ...decodeStatus(status),
    transitions: transitions.map(({ at, status, phase }) => ({
      at,
      status: decodeStatus(status),
      ...(phase !== Phase.PHASE_UNSPECIFIED && { phase: phases.decode(phase) }),
    })),
    ...(recovery && {
      recovery: { ...recovery, phases: recovery.phases.map((time) => ({ ...time, phase: phases.decode(time.phase) })) },
    }),
  };
}
