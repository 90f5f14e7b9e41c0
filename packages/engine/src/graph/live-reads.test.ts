import { defineKind, keyOf, rule } from "@muster/predicates";
import type { KubeObject, LiveRead } from "@muster/predicates";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { object } from "../../../readiness/test/build.js";
import { Store } from "../store.js";
import { liveReadLimits } from "./live-reads.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const resource = { group: "example.com", versions: ["v1"], namespaced: true } as const;
const Asker = defineKind<object>({ ...resource, kind: "Asker", plural: "askers" });
const Thing = defineKind<object>({ ...resource, kind: "Thing", plural: "things" });
const asker = object("example.com/v1", "Asker", "a");
const thing = (version: number, generation = 1) =>
  object("example.com/v1", "Thing", "t", { metadata: { resourceVersion: String(version), generation } });
const reading = rule(Asker.select({}), (_, view) => view.live(Thing, { namespace: "serving", name: "t" }));
const latencyMs = 5;
const pass = (ms = 2 * latencyMs) => vi.advanceTimersByTimeAsync(ms);

/** `server.object` is the truth, and `cached` what a watch has delivered of it. Without that, the kind is not watched. */
async function start(object: KubeObject | undefined, cached?: KubeObject[]) {
  const server = { object, reads: 0 };
  const read = () => (
    server.reads++,
    new Promise<KubeObject | undefined>((resolve) => setTimeout(resolve, latencyMs, server.object))
  );
  const store = new Store({ declared: () => [], read });
  store.addTable(Asker).apply({ type: "listed", objects: [asker] });
  if (cached) store.addTable(Thing).apply({ type: "listed", objects: cached });
  const observation = store.observe((recorder) => recorder.result(reading, keyOf(asker.metadata)), vi.fn());
  const versionOf = (read?: LiveRead) => (read?.state === "found" ? read.object.metadata.resourceVersion : read?.state);
  const seen = () => versionOf(observation.read());
  seen();
  await pass();
  const deliver = (object: KubeObject, type: "applied" | "deleted" = "applied") =>
    store.table(Thing).apply({ type, object });
  const change = (object: KubeObject) => deliver((server.object = object));
  return { server, store, observation, seen, deliver, change };
}

it("forgets an object that was found ahead of the cache, and then came and went in one batch", async () => {
  const { server, seen, deliver } = await start(thing(1), []);
  expect(seen()).toBe("1");
  server.object = undefined;
  deliver(thing(1));
  deliver(thing(2), "deleted");
  expect(seen()).toBe("pending");
  await pass();
  expect(seen()).toBe("absent");
});

it("does so too if it came and went between two lists", async () => {
  const { server, store, seen } = await start(thing(1), []);
  server.object = undefined;
  store.table(Thing).apply({ type: "listed", objects: [] });
  await pass(liveReadLimits.batchMs + 2 * latencyMs);
  expect(seen()).toBe("absent");
});

it("withdraws an answer when the spec changes, also one that is still on its way", async () => {
  const { seen, change } = await start(thing(1), [thing(1)]);
  change(thing(2, 2));
  await pass(latencyMs - 2);
  change(thing(3, 3));
  await pass(3);
  expect(seen()).toBe("pending");
  await pass();
  expect(seen()).toBe("3");
});

it("keeps an answer through a burst of status changes, and then reads once", async () => {
  const { server, seen, change } = await start(thing(1), [thing(1)]);
  for (let version = 2; version <= 50; version++) change(thing(version));
  expect(seen()).toBe("1");
  await pass(liveReadLimits.batchMs + 2 * latencyMs);
  expect([seen(), server.reads]).toEqual(["50", 2]);
});

it("does not read again what a watch shows to be unchanged", async () => {
  const { server, deliver } = await start(thing(2, 2), [thing(1)]);
  deliver(thing(2, 2));
  await pass(10 * liveReadLimits.expiryMs);
  expect(server.reads).toBe(1);
});

it("reads an object of an unwatched kind again and again, until nobody asks", async () => {
  const { server, store, observation, seen } = await start(thing(1));
  for (const version of [2, 3]) {
    server.object = thing(version);
    await pass(liveReadLimits.expiryMs + latencyMs);
    expect(seen()).toBe(String(version));
  }
  observation.close();
  expect([server.reads, store.held, vi.getTimerCount()]).toEqual([3, 0, 0]);
});
