import type { ClusterInfo, Explanation, Fault, Plan, Rollout, Status, StatusTree, WatchEvent } from "../fleet/index.js";
import type * as wireCluster from "../generated/muster/v1/cluster.js";
import type { ExplainResponse, PlanResponse, WatchStatusesResponse } from "../generated/muster/v1/readiness_service.js";
import type * as wire from "../generated/muster/v1/status.js";
import { decodeNodeUse } from "./capacity.js";
import { actions, clusterStates, differenceTypes, kindStates, states } from "./enums.js";
import { decodeLog } from "./logs.js";
import { decodeMentions } from "./mentions.js";
import { decodeRelease } from "./release.js";
import { required } from "./values.js";

export function decodeStatus(status: wire.Status | undefined): Status {
  const { blocker, lastKnown, flapping, serving, release, mentions, labels, ...fields } = required(status, "status");
  return {
    ...fields,
    ref: required(fields.ref, "ref"),
    state: states.decode(fields.state),
    generation: Number(fields.generation),
    ...(blocker && { blocker: { ...decodeMentions(blocker), ref: required(blocker.ref, "ref") } }),
    ...(mentions.length > 0 && { mentions }),
    ...(serving && { serving }),
    ...(release && { release: decodeRelease(release) }),
    ...(flapping && { flapping }),
    ...(Object.keys(labels).length > 0 && { labels }),
    ...(lastKnown && { lastKnown: { state: states.decode(lastKnown.state), at: lastKnown.at } }),
  };
}

export function decodeExplanation({ status, rootCauses, children, rollouts, ...use }: ExplainResponse): Explanation {
  return {
    ...decodeStatus(status),
    rootCauses: rootCauses.map(decodeCause),
    children: children.map(decodeTree),
    ...(rollouts.length > 0 && { rollouts: rollouts.map(decodeRollout) }),
    ...decodeNodeUse(use),
  };
}

function decodeRollout(rollout: ExplainResponse["rollouts"][number]): Rollout {
  return {
    ...rollout,
    ref: required(rollout.ref, "ref"),
    owner: required(rollout.owner, "owner"),
    differences: rollout.differences.map((one) => ({ ...one, change: differenceTypes.decode(one.change) })),
  };
}

function decodeTree({ status, count, repeated, children }: wire.StatusTree): StatusTree {
  return { ...decodeStatus(status), count, repeated, children: children.map(decodeTree) };
}

export function decodeCause<T extends wire.Cause | wire.FleetCause>(cause: T): Omit<T, keyof Fault> & Fault {
  const { log, logNote, victimLogs, ...rest } = decodeMentions<wire.Cause | wire.FleetCause>(cause);
  return {
    ...(rest as Omit<T, keyof Fault> & typeof rest),
    ...decodeLog({ log, logNote, victimLogs }),
    ref: required(cause.ref, "ref"),
    state: states.decode(cause.state),
  };
}

export function decodeCluster({ lagSeconds, barePods, ...cluster }: wireCluster.ClusterInfo): ClusterInfo {
  return {
    ...cluster,
    ...(barePods && { barePods }),
    state: clusterStates.decode(cluster.state),
    kinds: cluster.kinds.map(({ lagSeconds, aliases, ...kind }) => ({
      ...kind,
      ...(aliases.length > 0 && { aliases }),
      state: kindStates.decode(kind.state),
      ...(lagSeconds !== undefined && { lagSeconds }),
    })),
    ...(lagSeconds !== undefined && { lagSeconds }),
  };
}

export function decodePlan({ changes, notes, unsynced }: PlanResponse): Plan {
  return {
    changes: changes.map((change) => ({
      ...decodeMentions(change),
      action: actions.decode(change.action),
      ref: required(change.ref, "ref"),
      subject: required(change.subject, "subject"),
    })),
    notes: notes.map((note) => ({ ...decodeMentions(note), ref: required(note.ref, "ref") })),
    unsynced,
  };
}

/** Undefined for a kind of event that only a newer server knows. */
export function decodeEvent({ event }: WatchStatusesResponse): WatchEvent | undefined {
  switch (event?.$case) {
    case "status":
      return { type: "status", status: decodeStatus(event.value) };
    case "removed":
      return { type: "removed", ref: event.value };
    case "synced":
      return { type: "synced", unsynced: event.value.unsynced };
    case undefined:
      return undefined;
  }
}
