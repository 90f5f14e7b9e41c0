import { EventEmitter, on } from "node:events";
import { setImmediate } from "node:timers/promises";
import { FleetError } from "@muster/api/fleet";
import type { Filter, Fleet, WatchEvent } from "@muster/api/fleet";
import { expect, it, vi } from "vitest";
import { collect, statusOf } from "../../test/fleet.js";
import { shareWatches } from "./share.js";
import type { WatchOptions } from "./share.js";

const status = (name: string, message = ""): WatchEvent => ({ type: "status", status: statusOf(name, { message }) });
const removed = (name: string): WatchEvent => ({ type: "removed", ref: statusOf(name).ref });
const synced: WatchEvent = { type: "synced", unsynced: [] };

/** A watch of it has as many objects as its namespace says. */
function start(limit?: number) {
  const changes = new EventEmitter();
  const signals: AbortSignal[] = [];
  const watchStatuses: Fleet["watchStatuses"] = async function* ({ namespace }, { signal } = {}) {
    signals.push(signal!);
    const later = on(changes, "change", { signal });
    for (let at = 0; at < Number(namespace); at++) yield status(`o${at}`);
    yield synced;
    for await (const [event] of later) yield event;
  };
  const fleet = shareWatches({ watchStatuses } as Fleet, limit);

  async function open(filter: Filter, caller?: string) {
    const stop = new AbortController();
    const options: WatchOptions = { signal: stop.signal, caller };
    const events = fleet.watchStatuses(filter, options)[Symbol.asyncIterator]();
    const take = (count: number) => collect({ [Symbol.asyncIterator]: () => ({ next: () => events.next() }) }, count);
    const first = await take(1).catch((error: unknown) => error);
    await setImmediate();
    const outcome = () =>
      (first instanceof Error ? Promise.reject(first) : take(1)).then(
        () => "open",
        (error: unknown) => FleetError.from(error).code,
      );
    return { first, take, outcome, stop: () => stop.abort() };
  }
  async function change(...events: WatchEvent[]) {
    for (const event of events) changes.emit("change", event);
    await setImmediate();
  }
  return { open, change, changes, signals };
}

it("gives equal watches one watch of the fleet, and each reader its own merged changes", async () => {
  const { open, change, signals } = start();
  const slow = await open({ namespace: "2", name: "", clusters: ["b", "a"] });
  await change(status("a"), removed("o0"), removed("o1"), status("a", "again"), status("o1"));
  const late = await open({ clusters: ["a", "b"], namespace: "2" });

  expect(await slow.take(4)).toEqual([synced, status("a", "again"), removed("o0"), status("o1")]);
  expect([late.first, await late.take(2)]).toEqual([[status("a", "again")], [status("o1"), synced]]);
  slow.stop();
  expect(signals.map(({ aborted }) => aborted)).toEqual([false]);
  late.stop();
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
});

it("passes the fleet's failure to every reader, and starts afresh for the next", async () => {
  const { open, changes, signals } = start();
  const readers = [await open({ namespace: "1" }), await open({ namespace: "1" })];
  changes.emit("error", new FleetError("not-found", "gone"));
  await setImmediate();

  expect(await Promise.all(readers.map(({ outcome }) => outcome()))).toEqual(["not-found", "not-found"]);
  expect(await (await open({ namespace: "1" })).outcome()).toBe("open");
  expect(signals).toHaveLength(2);
});

it("ends the largest watches of the caller who holds most, and nobody else's", async () => {
  const { open } = start(100);
  const watches = [
    await open({ namespace: "30", name: "1" }, "flood"),
    await open({ namespace: "30", name: "2" }, "flood"),
    await open({ namespace: "5" }, "flood"),
    await open({ namespace: "45" }, "other"),
  ];
  expect(await Promise.all(watches.map(({ outcome }) => outcome()))).toEqual([
    "open",
    "resource-exhausted",
    "open",
    "open",
  ]);
});

it("counts further readers too, and lets a server's only watch be of any size", async () => {
  const { open } = start(100);
  const readers = [];
  for (let count = 0; count < 8; count++) readers.push(await open({ namespace: "80" }));
  const outcomes = await Promise.all(readers.map(({ outcome }) => outcome()));
  expect(outcomes.lastIndexOf("open")).toBe(5);

  for (const { stop } of readers) stop();
  expect(await (await open({ namespace: "500" })).outcome()).toBe("open");
});

it("starts no new reader from a state that it has held through a pause", async () => {
  const { open, signals } = start();
  const before = await open({ namespace: "2" });
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 25_000);
  await open({ namespace: "2" });
  clock.mockRestore();
  expect(signals).toHaveLength(2);

  before.stop();
  await open({ namespace: "2" });
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
});
