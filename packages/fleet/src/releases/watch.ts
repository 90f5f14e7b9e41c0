import { isJudgedByFleet, refKey } from "@muster/api/fleet";
import type { CallOptions, WatchEvent } from "@muster/api/fleet";
import { deepEqual } from "@muster/predicates";
import { Assembly } from "./assemble.js";
import type { Assembled, FleetRelease } from "./assemble.js";
import { MemberStatuses } from "./member-statuses.js";
import type { Reach } from "./member-statuses.js";

/** `assembled` comes whenever a release or one of its members changes, so its status may be the same as before. */
export type Assembling = WatchEvent | { readonly type: "assembled"; readonly assembled: Assembled };

interface Followed {
  release: FleetRelease;
  assembly?: Assembly | undefined;
  sent?: Assembled;
}

const markerKey = "";

/** Passes a watch on, with the releases that the fleet judges kept current from watches of their members. */
export async function* assembling(
  events: AsyncIterable<WatchEvent>,
  reach: Reach,
  options: CallOptions & { readonly signal: AbortSignal },
): AsyncGenerator<Assembling> {
  const statuses = new MemberStatuses(reach, options, true);
  const releases = new Map<string, Followed>();
  /** What the reader has not taken yet, merged per object. */
  const passing = new Map<string, WatchEvent>();
  const source: { end?: { readonly error?: unknown } } = {};

  function take(event: WatchEvent): void {
    const key = event.type === "synced" ? markerKey : refKey(event.type === "status" ? event.status.ref : event.ref);
    passing.delete(key);
    if (event.type === "status" && isJudgedByFleet(event.status)) {
      releases.set(key, { ...releases.get(key), release: event.status, assembly: undefined });
    } else {
      releases.delete(key);
      passing.set(key, event);
    }
    statuses.noteChange();
  }

  async function pump(): Promise<void> {
    try {
      for await (const event of events) take(event);
      source.end = {};
    } catch (error) {
      source.end = { error };
    }
    statuses.noteChange();
  }

  void pump();
  for (;;) {
    await statuses.changed();
    if (source.end && "error" in source.end) throw source.end.error;
    if (source.end) return;
    const due: Assembling[] = [];
    let awaitsFirst = false;
    for (const followed of releases.values()) {
      if (followed.assembly?.isOutdated !== false) {
        const { result, isLoading } = (followed.assembly = new Assembly(followed.release, statuses));
        // One that was ready must not stay so while its new members are looked up.
        const isDue = !isLoading || followed.sent?.status.ready === true;
        if (isDue && !deepEqual(result, followed.sent)) due.push({ type: "assembled", assembled: result });
        if (isDue) followed.sent = result;
      }
      awaitsFirst ||= !followed.sent;
    }
    statuses.keepOnly(
      new Set([...releases.values()].flatMap(({ assembly }) => [...(assembly?.versions.keys() ?? [])])),
    );

    // The marker comes after the statuses that it covers.
    const marker = awaitsFirst ? undefined : passing.get(markerKey);
    if (marker) passing.delete(markerKey);
    for (const [key, event] of passing) if (key !== markerKey && passing.delete(key)) due.push(event);
    yield* marker ? [...due, marker] : due;
  }
}
