import { kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { catalog, Event, Pod, statusOf, topLevelVerdicts } from "@muster/readiness/rules";
import fc from "fast-check";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import type { Status } from "@muster/readiness";
import { crashing, merge, now, object, under, unschedulable } from "../../readiness/test/build.js";
import { caseNames, expectationOf, objectsOf } from "../../readiness/test/cases.js";
import { clique, cliqueSet, member } from "../../readiness/test/grove.js";
import { MemorySource } from "../test/memory-source.js";
import { Mutator } from "../test/mutations.js";
import { scale, seed } from "../test/oracle.js";
import { scenes } from "../test/scenes.js";
import { histories, World } from "../test/world.js";
import { declaredBy } from "./cache/kept.js";
import { Cluster } from "./cluster.js";
import type { Batch } from "./feed.js";
import { lagMs } from "./lag-filter.js";
import { stretchMs } from "./queue.js";
import { rowKey } from "./rows.js";

beforeEach(() => void vi.useFakeTimers({ now }));
afterEach(() => void vi.useRealTimers());

const place = { cluster: "east" };
const kindOf = (of: KubeObject) => catalog.kinds.find(({ id }) => id === kindId(of))!;

/** Long enough for the queue to drain, in however many stretches. */
const settle = () => vi.advanceTimersByTimeAsync(50);

function start() {
  const source = new MemorySource();
  const batches: Batch[] = [];
  const statuses = new Map<string, Status>();
  const cluster = new Cluster({
    place,
    source,
    onBatch(batch) {
      batches.push(batch);
      for (const ref of batch.removed) statuses.delete(rowKey(ref));
      for (const { status } of batch.rows) statuses.set(rowKey(status.ref), status);
    },
  });
  onTestFinished(() => cluster.close());
  return {
    cluster,
    source,
    batches,
    statuses,
    only: () => [...statuses.values()][0],
    list: async (objects: KubeObject[], kinds = catalog.kinds) => {
      for (const kind of kinds)
        source.tell(kind, { type: "listed", objects: objects.filter((one) => kindOf(one) === kind) });
      await settle();
    },
    send: async (type: "applied" | "deleted", ...objects: KubeObject[]) => {
      for (const object of objects) source.tell(kindOf(object), { type, object });
      await settle();
    },
  };
}

const set = cliqueSet("chat", ["worker"]);
const workers = clique("chat-0-worker", {}, under(set), { status: { readyReplicas: 1 } });
const worker = member(workers, "a");
const healthy = [set, workers, worker];

it("gives the thread to others between stretches of an answer's work", async () => {
  const { cluster, list, source } = start();
  await list([]);
  const sets = Array.from({ length: 50 }, (_, at) => cliqueSet(`set-${at}`, ["worker"]));
  source.tell(kindOf(set), { type: "listed", objects: sets });
  await settle();
  vi.useRealTimers();
  // By this clock, each object takes a whole stretch.
  let clock = performance.now();
  const slowClock = vi.spyOn(performance, "now").mockImplementation(() => (clock += stretchMs));
  onTestFinished(() => slowClock.mockRestore());

  let turns = 0;
  const takeTurn = () => void (turns++, (next = setImmediate(takeTurn)));
  let next = setImmediate(takeTurn);
  const faults = await cluster.faults({}, new AbortController().signal);
  clearImmediate(next);
  expect(faults.flatMap(({ blocks }) => blocks)).toHaveLength(sets.length);
  expect(turns).toBeGreaterThanOrEqual(sets.length);
});

it("sends no status until every kind has been listed", async () => {
  const { batches, list, only } = start();
  await list(
    healthy,
    catalog.kinds.filter((kind) => kind !== Pod),
  );
  await vi.advanceTimersByTimeAsync(1000);
  expect(batches).toMatchObject([{ rows: [], sync: { state: "syncing" } }]);
  await list(healthy, [Pod]);
  expect(batches.at(-1)).toMatchObject({ rows: [{}], sync: { state: "synced" } });
  expect(only()?.state).toBe("ready");
});

it("calls nothing ready that serves from pods while their watch lags, and the same as before once it has caught up", async () => {
  const kinds = new Set<string>();
  for (const name of caseNames.filter((one) => expectationOf(one).ready)) {
    const { cluster, source, list, statuses } = start();
    await list(objectsOf(name));
    const serving = [...statuses].filter(([, { ready, serving }]) => ready && serving?.ready).map(([key]) => key);
    const states = () => serving.map((key) => `${name} ${key} ${statuses.get(key)?.state}`);
    const before = states();
    for (const key of serving) kinds.add(statuses.get(key)!.ref.kind);

    source.tell(Pod, { type: "lagging", message: "behind" });
    await settle();
    expect.soft(states()).toEqual(before.map((line) => line.replace(/ready$/, "unknown")));
    source.tell(Pod, { type: "caught-up" });
    await settle();
    expect(states()).toEqual(before);
    cluster.close();
  }
  expect([...kinds]).toEqual(expect.arrayContaining(["DynamoGraphDeployment", "LeaderWorkerSet"]));
});

it("runs no rule for a change to a field that none reads", async () => {
  const { cluster, list, send, only } = start();
  await list(healthy);
  const before = cluster.evaluations;
  await send("applied", merge(worker, { metadata: { resourceVersion: "2" }, status: { podIP: "10.0.0.7" } }));
  expect(cluster.evaluations).toBe(before);
  await send("applied", merge(worker, crashing));
  expect(cluster.evaluations).toBeGreaterThan(before);
  expect(only()).toMatchObject({ state: "failing", blocker: { reason: "CrashLoopBackOff" } });
});

it("changes a status when only time has passed", async () => {
  const { list, only } = start();
  await list([set, workers, merge(worker, unschedulable("1 had no free ports.", 5))]);
  expect(only()?.state).toBe("progressing");
  await vi.advanceTimersByTimeAsync(10_000);
  expect(only()?.state).toBe("failing");
});

it("is never ready on stale knowledge, and remembers what it last knew", async () => {
  const { source, list, only } = start();
  await list(healthy);
  source.tell(Pod, { type: "lost", reason: "forbidden", message: "no access" });
  await settle();
  expect(only()).toMatchObject({ state: "unknown", reason: "Forbidden", lastKnown: { state: "ready" } });
  await list(healthy, [Pod]);
  expect(only()?.state).toBe("ready");
  expect(only()).not.toHaveProperty("lastKnown");
});

it("lists an object that becomes malformed, as it would had it been so from the start", async () => {
  const { list, send, statuses, only } = start();
  const owned = object("apps/v1", "StatefulSet", "db", under(set));
  await list([owned]);
  expect(statuses.size).toBe(0);
  await send("applied", merge(owned, { metadata: { ownerReferences: "chat" } }));
  expect(only()).toMatchObject({ state: "unknown", reason: "Malformed" });
});

it("reports a deletion, and leaves no timer behind", async () => {
  const { list, send, statuses } = start();
  const objects = [set, workers, merge(worker, unschedulable("1 Insufficient cpu.", 0))];
  await list(objects);
  expect(vi.getTimerCount()).toBeGreaterThan(0);
  await send("deleted", ...objects);
  await vi.advanceTimersByTimeAsync(1100);
  expect([statuses.size, vi.getTimerCount()]).toEqual([0, 0]);
});

it("follows a kind that no rule reads only while it is watched", async () => {
  const { cluster, source, list } = start();
  await list([]);
  const resource = { group: "example.com", kind: "Toy", plural: "toys", versions: ["v1"], namespaced: true } as const;
  const watching = new AbortController();
  const batches: Batch[] = [];
  cluster.watch({ resource }, (batch) => batches.push(batch), watching.signal);
  const toy = object("example.com/v1", "Toy", "top", { status: { conditions: [{ type: "Ready", status: "True" }] } });
  source.tell(resource, { type: "listed", objects: [toy] });
  await settle();
  expect(batches.flatMap(({ rows }) => rows)).toMatchObject([{ status: { ref: { name: "top" }, ready: true } }]);
  watching.abort();
  await settle();
  expect(source.followers(resource)).toBe(0);
});

it("sends batches that add up to the fresh statuses, whatever happens", { timeout: scale * 60_000 }, async () => {
  const mutator = new Mutator(scenes.flat(), declaredBy(catalog));
  // Only whoever was watching knows when a state began.
  const withoutPast = ({ since, lastKnown, flapping, ...status }: Status) => [rowKey(status.ref), status] as const;

  const property = fc.asyncProperty(fc.noBias(fc.nat(scenes.length - 1)), histories(15), async (scene, history) => {
    const { cluster, source, statuses } = start();
    const world = new World(scenes[scene]!, catalog.kinds, mutator, (kind, change) => source.tell(kind, change));
    for (const burst of history) {
      for (const move of burst) world.play(move);
      await settle();
    }
    world.relistLostKinds();
    // The cache drops all but the newest Event of a topic, and only a list brings an older one back.
    world.list(Event);
    await settle();
    await vi.advanceTimersByTimeAsync(lagMs);
    const fresh = topLevelVerdicts(world.snapshot()).map((verdict) => statusOf(verdict, place));
    const followed = source.followed();
    cluster.close();
    // A changed owner reference can name a new kind, which this world never lists, and the cluster then waits for it.
    fc.pre(followed.every((id) => catalog.kinds.some((kind) => kind.id === id)));
    // An Event that the cache has dropped cannot be found as an owner, which no real Event is.
    fc.pre(!world.log.some((line) => line.includes("adopted by Event/")));
    expect(new Map([...statuses.values()].map(withoutPast)), world.log.join("\n")).toEqual(
      new Map(fresh.map(withoutPast)),
    );
  });
  await fc.assert(property, { seed, numRuns: 60 * scale });
});
