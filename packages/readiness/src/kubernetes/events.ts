import { defineIndex, keyOf } from "@muster/predicates";
import type { Identity, InputOf, KubeObject, View } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import { compareTimes, quoted } from "../core/text.js";
import { Event } from "./kinds.js";

const eventFields = Event.select({
  metadata: { creationTimestamp: String },
  type: String,
  reason: String,
  message: String,
  involvedObject: { kind: String, namespace: String, name: String, uid: String },
  lastTimestamp: String,
  eventTime: String,
  series: { lastObservedTime: String },
});
type EventInput = InputOf<typeof eventFields>;

const about = defineIndex(eventFields, (event) => [event.type === "Warning" ? subjectOf(event) : undefined]);

export interface Warning {
  readonly reason: string;
  readonly message: string;
  readonly at: string | undefined;
}

/**
 * The object's newest Warning Event with one of these reasons.
 * Events outlive their fault, so one may only explain a symptom that the object still shows.
 */
export function latestWarning(view: View, object: Identity, reasons: readonly string[]): Warning | undefined {
  return latestWarningsByUid(view, object, reasons).get(object.metadata.uid);
}

/** The same for each object that has had this one's name, such as the earlier pods of a StatefulSet. */
export function latestWarningsByUid(view: View, object: Identity, reasons: readonly string[]): Map<string, Warning> {
  const events = ifVisible(() => view.list(eventFields, about(`${object.kind}/${keyOf(object.metadata)}`))) ?? [];
  return new Map(
    events
      .filter(({ reason = "" }) => reasons.includes(reason))
      .sort((a, b) => compareTimes(timeOf(a), timeOf(b)))
      .map((event) => [
        event.involvedObject.uid ?? object.metadata.uid,
        { reason: event.reason ?? "", message: quoted(event.message), at: timeOf(event) },
      ]),
  );
}

/** Of the Events with one topic, rules read only the newest, so a cache may drop the others. */
export function topicOf(object: KubeObject): { readonly topic: string; readonly epochMs: number } | undefined {
  const event = ifVisible(() => eventFields.project(object));
  return (
    event && {
      topic: `${subjectOf(event)} ${event.involvedObject.uid ?? ""} ${event.reason ?? ""}`,
      epochMs: Date.parse(timeOf(event) ?? "") || 0,
    }
  );
}

function subjectOf({ involvedObject: { kind = "", namespace, name = "" } }: EventInput): string {
  return `${kind}/${keyOf({ namespace, name })}`;
}

/** The scheduler's Events have no `lastTimestamp`. */
function timeOf({ series, lastTimestamp, eventTime, metadata }: EventInput): string | undefined {
  return series.lastObservedTime ?? lastTimestamp ?? eventTime ?? metadata.creationTimestamp;
}

export const eventsReads = [about];
