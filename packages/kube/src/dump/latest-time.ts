import type { KubeObject } from "@muster/predicates";

/** These say when something happened. Others, such as `deletionTimestamp` and `notAfter`, may lie in the future. */
const pastTimes = new Set([
  ...["creationTimestamp", "lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime", "lastProbeTime", "time"],
  ...["lastTimestamp", "eventTime", "lastObservedTime", "renewTime"],
  ...["startedAt", "finishedAt", "startTime", "completionTime"],
]);

/** The newest moment that the dump tells of. Undefined if it tells of none. */
export function latestTime(objects: readonly KubeObject[], takenAt: Date | undefined): Date | undefined {
  let latest = takenAt?.getTime() ?? 0;
  const pending: object[] = [...objects];
  for (let value = pending.pop(); value; value = pending.pop()) {
    for (const [key, inner] of Object.entries(value) as [string, unknown][]) {
      if (typeof inner === "object" && inner !== null) pending.push(inner);
      else if (typeof inner === "string" && pastTimes.has(key)) latest = Math.max(latest, Date.parse(inner) || 0);
    }
  }
  return latest > 0 ? new Date(latest) : undefined;
}
