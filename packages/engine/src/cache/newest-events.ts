import type { SourceEvent } from "@muster/kube/source";
import { keyOf } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { topicOf } from "@muster/readiness/rules";
import type { NormalEvents } from "@muster/readiness/rules";

interface Dated {
  readonly object: KubeObject;
  readonly topic: string;
  readonly epochMs: number;
}

export const mostEvents = 10_000;

/** Lets through the newest Event of each topic, and of those no more than `limit`. A Job can write thousands. */
export async function* newestEvents(
  changes: AsyncIterable<SourceEvent>,
  limit: number = mostEvents,
  sort?: NormalEvents,
): AsyncIterable<SourceEvent> {
  /** By topic, least recently updated first. */
  const kept = new Map<string, Dated>();

  function dated(object: KubeObject): Dated[] {
    const found = topicOf(object, sort);
    return found ? [{ object, ...found }] : [];
  }

  function* keep(event: Dated): Generator<SourceEvent> {
    const rival = kept.get(event.topic);
    const replaces = rival && keyOf(rival.object.metadata) !== keyOf(event.object.metadata);
    if (replaces && byAge(event, rival) < 0) return;
    kept.delete(event.topic);
    kept.set(event.topic, event);
    yield { type: "applied", object: event.object };
    if (replaces) yield { type: "deleted", object: rival.object };
    for (const { topic, object } of kept.values()) {
      if (kept.size <= limit) break;
      kept.delete(topic);
      yield { type: "deleted", object };
    }
  }

  for await (const change of changes) {
    if (change.type === "listed") {
      const newest = new Map(
        change.objects
          .flatMap(dated)
          .sort(byAge)
          .map((event) => [event.topic, event]),
      );
      kept.clear();
      for (const event of [...newest.values()].sort(byAge).slice(-limit)) kept.set(event.topic, event);
      yield { ...change, objects: [...kept.values()].map(({ object }) => object) };
    } else if (change.type === "applied") {
      for (const event of dated(change.object)) yield* keep(event);
    } else {
      for (const { topic, object } of change.type === "deleted" ? dated(change.object) : []) {
        if (kept.get(topic)?.object.metadata.name === object.metadata.name) kept.delete(topic);
      }
      yield change;
    }
  }
}

function byAge(a: Dated, b: Dated): number {
  return a.epochMs - b.epochMs || (a.object.metadata.name < b.object.metadata.name ? -1 : 1);
}
