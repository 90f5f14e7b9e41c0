import { kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";

const coreNames = new Map([
  ["regarding", "involvedObject"],
  ["note", "message"],
  ["reportingController", "reportingComponent"],
  ["deprecatedSource", "source"],
  ["deprecatedCount", "count"],
  ["deprecatedFirstTimestamp", "firstTimestamp"],
  ["deprecatedLastTimestamp", "lastTimestamp"],
]);

/** Both groups show the same Events, under other field names. Any other object is returned as it is. */
export function inCoreShape(object: KubeObject): KubeObject {
  if (kindId(object) !== "Event.events.k8s.io") return object;
  const renamed = Object.entries(object).map(([key, value]) => [coreNames.get(key) ?? key, value] as const);
  return { ...Object.fromEntries(renamed), apiVersion: "v1", kind: object.kind, metadata: object.metadata };
}
