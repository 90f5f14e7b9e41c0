import { defineIndex, keyOf } from "@muster/predicates";
import type { Identity, InputOf, KubeObject, Query, View } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import type { NormalEvents } from "../core/hooks.js";
import { compareTimes, quoted } from "../core/text.js";
import { Event } from "./kinds.js";

const eventFields = Event.select({
  metadata: { creationTimestamp: String },
  type: String,
  reason: String,
  message: String,
  involvedObject: {
    kind: String,
    namespace: String,
    name: String,
    uid: String,
    resourceVersion: String,
    fieldPath: String,
  },
  source: { host: String },
  count: Number,
  firstTimestamp: String,
  lastTimestamp: String,
  eventTime: String,
  series: { count: Number, lastObservedTime: String },
});
type EventInput = InputOf<typeof eventFields>;

const warningsOn = defineIndex(eventFields, (event) => [event.type === "Warning" ? subjectOf(event) : undefined]);
const normalOn = defineIndex(eventFields, (event) => [event.type === "Normal" ? subjectOf(event) : undefined]);

/** What an Event says. Events outlive their fault, so one may only explain a symptom that its object still shows. */
export interface Occurrence {
  readonly reason: string;
  readonly message: string;
  /** Not cut to length, and so for matching only. */
  readonly fullMessage: string;
  /** When it last happened. */
  readonly at: string | undefined;
  readonly firstAt: string | undefined;
  readonly count: number;
  /** The container that it is about, if it names one. */
  readonly container: string | undefined;
  /** The node, if a kubelet reported it. */
  readonly host: string | undefined;
  /** That of the object, as the reporter saw it. */
  readonly resourceVersion?: string | undefined;
}

/** The object's newest Warning Event with one of these reasons. */
export function latestWarning(view: View, object: Identity, reasons: readonly string[]): Occurrence | undefined {
  return warningEvents(view, object, reasons)[0];
}

/** Newest first, with these reasons or any. Of those that begin with the same word, only the newest is sure to be there. */
export function warningEvents(view: View, object: Identity, reasons?: readonly string[]): Occurrence[] {
  return newestFirst(view, warningsOn, object, ({ reason = "" }) => reasons?.includes(reason) ?? true)
    .filter((event) => isAbout(event, object))
    .map(occurrenceOf);
}

/** The newest for each object that has had this one's name, such as the earlier pods of a StatefulSet. */
export function latestWarningsByUid(view: View, object: Identity, reasons: readonly string[]): Map<string, Occurrence> {
  return new Map(
    newestFirst(view, warningsOn, object, ({ reason = "" }) => reasons.includes(reason))
      .reverse()
      .map((event) => [event.involvedObject.uid ?? object.metadata.uid, occurrenceOf(event)]),
  );
}

/** The object's Normal Events of this sort, newest first. A system must list the sort under `normalEvents`. */
export function normalEvents(view: View, object: Identity, wanted: NormalEvents): Occurrence[] {
  return newestFirst(view, normalOn, object, (event) => matches(event, wanted) && isAbout(event, object)).map(
    occurrenceOf,
  );
}

function newestFirst(
  view: View,
  index: (key: string) => Query,
  object: Identity,
  wanted: (event: EventInput) => boolean,
): EventInput[] {
  const events = ifVisible(() => view.list(eventFields, index(`${object.kind}/${keyOf(object.metadata)}`))) ?? [];
  return events
    .filter(wanted)
    .sort((a, b) => compareTimes(timeOf(a), timeOf(b)))
    .reverse();
}

function isAbout({ involvedObject }: EventInput, { metadata }: Identity): boolean {
  return (involvedObject.uid ?? metadata.uid) === metadata.uid;
}

function matches({ type, reason = "", message = "", involvedObject }: EventInput, wanted: NormalEvents): boolean {
  return (
    type === "Normal" &&
    involvedObject.kind === wanted.about.kind &&
    wanted.reasons.includes(reason) &&
    message.includes(wanted.containing ?? "")
  );
}

function occurrenceOf(event: EventInput): Occurrence {
  const fullMessage = event.message?.replace(/^\(combined from similar events\): /, "") ?? "";
  return {
    reason: event.reason ?? "",
    message: quoted(fullMessage),
    fullMessage,
    at: timeOf(event),
    firstAt: event.firstTimestamp ?? event.eventTime ?? timeOf(event),
    count: event.series.count ?? event.count ?? 1,
    container: /^spec\.\w+\{(.+)\}$/.exec(event.involvedObject.fieldPath ?? "")?.[1],
    host: event.source.host,
    resourceVersion: event.involvedObject.resourceVersion,
  };
}

export interface Topic {
  readonly topic: string;
  readonly epochMs: number;
}

/**
 * Of the Events with one topic, rules read only the newest, so a cache may drop the others. The first word tells a
 * liveness probe from a readiness probe, and a registry's answer from the back-off, which share their reasons.
 * An Event that is not of the wanted sort, by default a Warning, has no topic.
 */
export function topicOf(object: KubeObject, wanted?: NormalEvents): Topic | undefined {
  const event = ifVisible(() => eventFields.project(object));
  if (!event || !(wanted ? matches(event, wanted) : event.type === "Warning")) return undefined;
  const { involvedObject, reason, message, metadata } = event;
  const firstWord = /^\D\w{0,15}/.exec(message ?? "")?.[0];
  return {
    topic: wanted?.counted
      ? keyOf(metadata)
      : [subjectOf(event), involvedObject.uid, involvedObject.fieldPath, reason, firstWord].join(" "),
    epochMs: Date.parse(timeOf(event) ?? "") || 0,
  };
}

function subjectOf({ involvedObject: { kind = "", namespace, name = "" } }: EventInput): string {
  return `${kind}/${keyOf({ namespace, name })}`;
}

/** The scheduler's Events have no `lastTimestamp`. */
function timeOf({ series, lastTimestamp, eventTime, metadata }: EventInput): string | undefined {
  return series.lastObservedTime ?? lastTimestamp ?? eventTime ?? metadata.creationTimestamp;
}

export const eventsReads = [warningsOn, normalOn];
