import type {
  Change,
  ClusterInfo,
  Comparison,
  GateProgress,
  Difference,
  Fits,
  KindInfo,
  Phase,
  State,
} from "../fleet/index.js";
import { Fits as WireFits } from "../generated/muster/v1/capacity.js";
import { ClusterState, KindState } from "../generated/muster/v1/cluster.js";
import { Outcome, Stage } from "../generated/muster/v1/gate.js";
import { Phase as WirePhase } from "../generated/muster/v1/history.js";
import { Action } from "../generated/muster/v1/plan.js";
import { DifferenceType } from "../generated/muster/v1/rollout.js";
import { State as WireState } from "../generated/muster/v1/status.js";

interface EnumCodec<Name, Code> {
  encode(name: Name): Code;
  decode(code: Code): Name;
}

/** A newer server may send a code that is not in `codes`; it reads as `fallback`. */
function enumCodec<Name extends string, Code>(codes: Record<Name, Code>, fallback: Name): EnumCodec<Name, Code> {
  const names = new Map((Object.keys(codes) as Name[]).map((name) => [codes[name], name]));
  return { encode: (name) => codes[name], decode: (code) => names.get(code) ?? fallback };
}

export const states = enumCodec<State, WireState>(
  {
    ready: WireState.STATE_READY,
    progressing: WireState.STATE_PROGRESSING,
    failing: WireState.STATE_FAILING,
    suspended: WireState.STATE_SUSPENDED,
    terminating: WireState.STATE_TERMINATING,
    unknown: WireState.STATE_UNKNOWN,
  },
  "unknown",
);

export const clusterStates = enumCodec<ClusterInfo["state"], ClusterState>(
  {
    syncing: ClusterState.CLUSTER_STATE_SYNCING,
    synced: ClusterState.CLUSTER_STATE_SYNCED,
    degraded: ClusterState.CLUSTER_STATE_DEGRADED,
    unreachable: ClusterState.CLUSTER_STATE_UNREACHABLE,
  },
  "degraded",
);

export const kindStates = enumCodec<KindInfo["state"], KindState>(
  {
    syncing: KindState.KIND_STATE_SYNCING,
    synced: KindState.KIND_STATE_SYNCED,
    unserved: KindState.KIND_STATE_UNSERVED,
    omitted: KindState.KIND_STATE_OMITTED,
    forbidden: KindState.KIND_STATE_FORBIDDEN,
    unreachable: KindState.KIND_STATE_UNREACHABLE,
  },
  "unreachable",
);

export const actions = enumCodec<Change["action"], Action>(
  { create: Action.ACTION_CREATE, update: Action.ACTION_UPDATE, delete: Action.ACTION_DELETE },
  "update",
);

export const phases = enumCodec<Phase, WirePhase>(
  {
    queued: WirePhase.PHASE_QUEUED,
    scheduling: WirePhase.PHASE_SCHEDULING,
    pulling: WirePhase.PHASE_PULLING,
    starting: WirePhase.PHASE_STARTING,
    other: WirePhase.PHASE_OTHER,
    unseen: WirePhase.PHASE_UNSEEN,
  },
  "other",
);

export const differenceTypes = enumCodec<Difference["change"], DifferenceType>(
  {
    added: DifferenceType.DIFFERENCE_TYPE_ADDED,
    removed: DifferenceType.DIFFERENCE_TYPE_REMOVED,
    changed: DifferenceType.DIFFERENCE_TYPE_CHANGED,
  },
  "changed",
);

export const fits = enumCodec<Fits, WireFits>(
  { now: WireFits.FITS_NOW, later: WireFits.FITS_LATER, never: WireFits.FITS_NEVER, unknown: WireFits.FITS_UNKNOWN },
  "unknown",
);

export const outcomes = enumCodec<Comparison["outcome"], Outcome>(
  {
    present: Outcome.OUTCOME_PRESENT,
    absent: Outcome.OUTCOME_ABSENT,
    differs: Outcome.OUTCOME_DIFFERS,
    "passed-over": Outcome.OUTCOME_PASSED_OVER,
    unknown: Outcome.OUTCOME_UNKNOWN,
  },
  "unknown",
);

export const stages = enumCodec<GateProgress["stage"], Stage>(
  {
    waiting: Stage.STAGE_WAITING,
    stabilizing: Stage.STAGE_STABILIZING,
    confirming: Stage.STAGE_CONFIRMING,
    passed: Stage.STAGE_PASSED,
  },
  "waiting",
);
