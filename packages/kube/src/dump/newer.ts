import { isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";

/** Signs of age, the surest first. The last only makes the choice independent of the order of reading. */
const signs: readonly ((object: KubeObject) => string | number)[] = [
  ({ metadata }) => (/^\d+$/.test(metadata.resourceVersion ?? "") ? (metadata.resourceVersion ?? "") : "").padStart(20),
  ({ metadata }) => timeOf(metadata.creationTimestamp),
  ({ metadata }) => numberOf(metadata.generation),
  ({ metadata }) => timeOf(metadata.deletionTimestamp),
  ({ status }) => (isRecord(status) ? numberOf(status.observedGeneration) : -1),
  ({ status }) => latestTimeIn(status),
  ({ count }) => numberOf(count),
  (object) => JSON.stringify(object),
];

/** Of two copies of one object, the later. */
export function newer(one: KubeObject, other: KubeObject): KubeObject {
  for (const sign of signs) {
    const [ours, theirs] = [sign(one), sign(other)];
    if (ours !== theirs) return ours > theirs ? one : other;
  }
  return one;
}

function numberOf(value: unknown): number {
  return typeof value === "number" ? value : 0;
}

function timeOf(value: unknown): number {
  return typeof value === "string" && /^\d{4}-\d\d-\d\dT/.test(value) ? Date.parse(value) || 0 : 0;
}

function latestTimeIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return timeOf(value);
  return Object.values(value).reduce<number>((latest, inner) => Math.max(latest, latestTimeIn(inner)), 0);
}
