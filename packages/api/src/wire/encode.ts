import type {
  ClusterInfo,
  Explanation,
  FleetCause,
  Plan,
  Serving,
  Status,
  StatusTree,
  WatchEvent,
} from "../fleet/index.js";
import type * as wireCluster from "../generated/muster/v1/cluster.js";
import type { ExplainResponse, PlanResponse, WatchStatusesResponse } from "../generated/muster/v1/readiness_service.js";
import * as wire from "../generated/muster/v1/status.js";
import { encodeNodeUse } from "./capacity.js";
import { actions, clusterStates, differenceTypes, kindStates, states } from "./enums.js";
import { encodeLog } from "./logs.js";
import { encodeMentions } from "./mentions.js";
import { encodeRelease } from "./release.js";
import { int32 } from "./values.js";

export function encodeStatus(status: Status): wire.Status {
  const { ref, state, ready, reason, message, drift, generation, since, warnings, blocker, lastKnown } = status;
  // Named one by one: on Node 20, adding to a spread object takes longer than encoding it.
  return {
    ref,
    ready,
    reason,
    message,
    drift,
    since,
    warnings,
    state: states.encode(state),
    // A hand-written manifest can hold any number here, and must not fail the list that it is in.
    generation: Number.isSafeInteger(generation) ? BigInt(generation) : 0n,
    blocker: blocker && encodeMentions(blocker),
    mentions: status.mentions ?? [],
    flapping: status.flapping ?? false,
    labels: status.labels ?? {},
    serving: status.serving && encodeServing(status.serving),
    release: status.release && encodeRelease(status.release),
    lastKnown: lastKnown && { state: states.encode(lastKnown.state), at: lastKnown.at },
  };
}

function encodeServing({ ready, desired, down }: Serving): wire.Serving {
  return { ready: int32(ready), desired: int32(desired), down };
}

export function statusBytes(status: wire.Status): number {
  return wire.Status.encode(status).finish().length;
}

export function encodeExplanation({ rootCauses, children, rollouts = [], ...status }: Explanation): ExplainResponse {
  return {
    status: encodeStatus(status),
    rootCauses: rootCauses.map((cause) => ({
      ...encodeMentions(cause),
      ...encodeLog(cause),
      state: states.encode(cause.state),
    })),
    children: children.map(encodeTree),
    ...encodeNodeUse(status),
    rollouts: rollouts.map((rollout) => ({
      ...rollout,
      differences: rollout.differences.map((one) => ({ ...one, change: differenceTypes.encode(one.change) })),
    })),
  };
}

function encodeTree({ count, repeated, children, ...status }: StatusTree): wire.StatusTree {
  return { status: encodeStatus(status), count, repeated, children: children.map(encodeTree) };
}

export function encodeFleetCause(cause: FleetCause): wire.FleetCause {
  return { ...encodeMentions(cause), ...encodeLog(cause), state: states.encode(cause.state) };
}

export function encodeCluster(cluster: ClusterInfo): wireCluster.ClusterInfo {
  return {
    ...cluster,
    barePods: cluster.barePods,
    state: clusterStates.encode(cluster.state),
    kinds: cluster.kinds.map((kind) => ({
      ...kind,
      aliases: kind.aliases ?? [],
      state: kindStates.encode(kind.state),
    })),
  };
}

export function encodePlan(plan: Plan): PlanResponse {
  return {
    ...plan,
    notes: plan.notes.map(encodeMentions),
    changes: plan.changes.map((change) => ({ ...encodeMentions(change), action: actions.encode(change.action) })),
  };
}

export function encodeEvent(event: WatchEvent): WatchStatusesResponse {
  switch (event.type) {
    case "status":
      return { event: { $case: "status", value: encodeStatus(event.status) } };
    case "removed":
      return { event: { $case: "removed", value: event.ref } };
    case "synced":
      return { event: { $case: "synced", value: { unsynced: event.unsynced } } };
  }
}
