import { compareRefs } from "@muster/api/fleet";
import type { Ref, WatchEvent } from "@muster/api/fleet";
import { rowKey } from "@muster/engine";
import type { MirrorListener } from "./mirror.js";
import { unsyncedOf } from "./selection.js";
import type { Part, Selected } from "./selection.js";

/** The current state, a marker, then changes. What the reader has not taken yet is merged per object. */
export async function* watchSelected(selected: Selected, signal: AbortSignal): AsyncIterable<WatchEvent> {
  const pending = new Map<string, WatchEvent>();
  const delivered = new Set<string>();
  const keyOf = (ref: Ref): string => `${rowKey(ref)} ${ref.cluster}`;
  const markerKey = "";
  let unsynced: string | undefined;
  let wake: () => void = () => undefined;

  function withdraw(ref: Ref): void {
    if (delivered.has(keyOf(ref))) pending.set(keyOf(ref), { type: "removed", ref });
    else pending.delete(keyOf(ref));
  }

  function mark(): void {
    const names = unsyncedOf(selected);
    if (JSON.stringify(names) === unsynced) return;
    unsynced = JSON.stringify(names);
    // Behind the statuses that it vouches for.
    pending.delete(markerKey);
    pending.set(markerKey, { type: "synced", unsynced: names });
  }

  function listenerFor({ mirror, matches }: Part): MirrorListener {
    let { state } = mirror.sync;
    return ({ rows, removed }) => {
      for (const row of rows) {
        if (matches(row)) pending.set(keyOf(row.status.ref), { type: "status", status: row.status });
        else withdraw(row.status.ref);
      }
      removed.forEach(withdraw);
      if (mirror.sync.state !== state) mark();
      state = mirror.sync.state;
      wake();
    };
  }

  const current = selected.parts.flatMap(({ mirror, matches }) =>
    [...mirror.rows.values()].filter(matches).map(({ status }) => status),
  );
  for (const status of current.sort((a, b) => compareRefs(a.ref, b.ref)))
    pending.set(keyOf(status.ref), { type: "status", status });
  mark();

  const listening = selected.parts.map((part) => ({ mirror: part.mirror, listener: listenerFor(part) }));
  for (const { mirror, listener } of listening) mirror.listeners.add(listener);
  // On abort, and not in a `finally`: a reader that has stopped pulling would never get there.
  signal.addEventListener("abort", () => {
    for (const { mirror, listener } of listening) mirror.listeners.delete(listener);
    wake();
  });

  for (;;) {
    for (const [key, event] of pending) {
      signal.throwIfAborted();
      pending.delete(key);
      if (event.type === "status") delivered.add(key);
      if (event.type === "removed") delivered.delete(key);
      yield event;
    }
    signal.throwIfAborted();
    await new Promise<void>((resolve) => (wake = resolve));
  }
}
