import { EventEmitter, on } from "node:events";
import type { Prune, Source, SourceEvent } from "@muster/kube/source";
import { keyOf } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";
import { Event } from "@muster/readiness/rules";
import type { NormalEvents } from "@muster/readiness/rules";
import { mostEvents, newestEvents } from "./newest-events.js";

/** Of each sort, so that a flood of one costs no Warning and no other sort its place. */
export const mostNormalEvents = 2000;

/**
 * Warning Events and the wanted sorts of Normal ones, as the changes of one kind. A field selector has no "or", so
 * each takes a watch. Only that of the Warnings says whether Events can be seen.
 */
export async function* followEvents(
  source: Pick<Source, "follow">,
  wanted: readonly NormalEvents[],
  prune: Prune,
  signal: AbortSignal,
): AsyncIterable<SourceEvent> {
  const streams = [
    newestEvents(source.follow(Event, prune, signal), mostEvents),
    ...wanted.map((sort) => newestEvents(source.follow(resourceOf(sort), prune, signal), mostNormalEvents, sort)),
  ];
  /** By stream. One that has yet to answer has no entry. */
  const held = new Map<number, Map<string, KubeObject>>();
  let ofWarnings: SourceEvent | undefined;
  let lag: SourceEvent | undefined;

  for await (const [stream, change] of interleaved(streams)) {
    const isFirstAnswer = !held.has(stream);
    const objects = held.get(stream) ?? new Map<string, KubeObject>();
    held.set(stream, objects);
    const allHaveAnswered = held.size === streams.length;

    if (change.type === "applied" || change.type === "deleted") {
      if (change.type === "applied") objects.set(keyOf(change.object.metadata), change.object);
      else objects.delete(keyOf(change.object.metadata));
      if (allHaveAnswered) yield change;
      continue;
    }
    if (stream === 0) lag = change.type === "lagging" ? change : undefined;
    if (change.type === "lagging" || change.type === "caught-up") {
      if (stream === 0 && allHaveAnswered) yield change;
      continue;
    }
    if (change.type === "listed") {
      held.set(stream, new Map(change.objects.map((object) => [keyOf(object.metadata), object])));
    }
    if (stream === 0) ofWarnings = change.type === "listed" ? { ...change, objects: [] } : change;
    if (ofWarnings?.type !== "listed") {
      if (stream === 0) yield change;
    } else if (allHaveAnswered && (change.type === "listed" || isFirstAnswer)) {
      yield { ...ofWarnings, objects: [...held.values()].flatMap((some) => [...some.values()]) };
      // Another watch's list does not end the Warnings' lag.
      if (lag) yield lag;
    }
  }
}

function resourceOf({ about, reasons: [reason, ...others] }: NormalEvents): Resource {
  const terms = [
    "type=Normal",
    `involvedObject.kind=${about.kind}`,
    ...(others.length > 0 ? [] : [`reason=${reason}`]),
  ];
  return { ...Event, fieldSelector: terms.join(",") };
}

/** Each item as it comes, with the position of its stream. */
function interleaved<T>(streams: readonly AsyncIterable<T>[]): AsyncIterable<[number, T]> {
  const arrivals = new EventEmitter();
  const items = on(arrivals, "item", { close: ["end"] });
  const forwarding = streams.map(async (stream, position) => {
    for await (const item of stream) arrivals.emit("item", position, item);
  });
  Promise.all(forwarding).then(
    () => arrivals.emit("end"),
    // Once the reader has left, nobody is there to be told.
    (error: unknown) => arrivals.listenerCount("error") > 0 && arrivals.emit("error", error),
  );
  return items as AsyncIterable<[number, T]>;
}
