import type { Filter, Status } from "@muster/api";
import fc from "fast-check";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { readerOf } from "../../test/fleet.js";
import { createReplicas, idOf, statusIn } from "../../test/replicas.js";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => void vi.useRealTimers());

const shares = { a: ["c1", "c3"], b: ["c2"] };

/** A reader that keeps up. */
function follow({ fleet, signal }: ReturnType<typeof createReplicas>, filter: Filter) {
  const seen = { statuses: new Map<string, Status>(), removed: [] as string[], unsynced: [] as readonly string[] };
  void (async () => {
    for await (const event of fleet.watchStatuses(filter, { signal })) {
      if (event.type === "synced") seen.unsynced = event.unsynced;
      else if (event.type === "status") seen.statuses.set(idOf(event.status), event.status);
      else if (seen.statuses.delete(idOf(event))) seen.removed.push(idOf(event));
    }
  })().catch(() => undefined);
  return seen;
}

it("sends the current state in order and then one marker, and merges changes for a slow reader", async () => {
  const { fleet, put, tick, signal } = createReplicas(shares);
  put(statusIn("c3", "x"), statusIn("c2", "x"), statusIn("c1", "x"));
  const read = readerOf(fleet.watchStatuses({}, { signal }));
  expect(await read(4)).toEqual([
    ...["c1", "c2", "c3"].map((cluster) => ({ type: "status", status: statusIn(cluster, "x") })),
    { type: "synced", unsynced: [] },
  ]);
  for (const status of [
    statusIn("c2", "x", false),
    statusIn("c2", "x"),
    statusIn("c2", "x", false),
    statusIn("c1", "y"),
  ]) {
    put(status);
    await tick();
  }
  expect(await read(2)).toMatchObject([{ status: statusIn("c2", "x", false) }, { status: statusIn("c1", "y") }]);
});

it("closes the replicas' streams when it is aborted, even if its reader has stopped reading", async () => {
  const { fleet, world, tick } = createReplicas(shares);
  const call = new AbortController();
  await readerOf(fleet.watchStatuses({}, { signal: call.signal }))(1);
  expect(world.openStreams).toBe(2);
  call.abort();
  await tick();
  expect(world.openStreams).toBe(0);
});

it("removes the objects of a cluster that leaves the fleet, and takes in one that joins", async () => {
  const replicas = createReplicas(shares);
  const { world, put, publish, tick } = replicas;
  put(statusIn("c2", "x"), statusIn("c4", "x"));
  const seen = follow(replicas, {});
  await tick();
  world.runs.delete("c2");
  world.runs.set("c4", "b");
  publish();
  await tick();
  expect(seen).toEqual({ statuses: new Map([["c4/x", statusIn("c4", "x")]]), removed: ["c2/x"], unsynced: [] });
});

it("follows a kind to a replica that did not know it", async () => {
  const replicas = createReplicas(shares);
  const { world, put, publish, tick } = replicas;
  world.widgets.add("c2");
  put(statusIn("c2", "x"));
  const seen = follow(replicas, { kind: "widget" });
  await tick();
  world.runs.set("c2", "a");
  put(statusIn("c2", "x", false));
  publish();
  await tick();
  expect(seen).toEqual({ statuses: new Map([["c2/x", statusIn("c2", "x", false)]]), removed: [], unsynced: [] });
});

it("never removes what exists nor calls stale data synced, whatever fails and however late the hub is", async () => {
  const names = ["a", "b", "c"];
  const clusters = ["c1", "c2", "c3"];
  const action = fc.record({
    type: fc.constantFrom("move", "move", "fail", "recover", "publish", "publish", "put", "put", "delete", "wait"),
    cluster: fc.constantFrom(...clusters),
    replica: fc.constantFrom(...names, "nobody"),
    name: fc.constantFrom("x", "y"),
    ready: fc.boolean(),
  });
  const filters = fc.constantFrom<Filter>({}, { clusterSelector: "c1,c2" }, { clusters: ["c1", "c2"] });
  const property = fc.asyncProperty(
    filters,
    fc.array(action, { maxLength: 25, size: "max" }),
    async (filter, actions) => {
      const replicas = createReplicas({ a: ["c1"], b: ["c2"], c: ["c3"] });
      const { world, put, publish, tick } = replicas;
      put(...clusters.map((cluster) => statusIn(cluster, "x")));
      const selected = Object.keys(filter).length === 0 ? clusters : ["c1", "c2"];
      const seen = follow(replicas, filter);
      await tick();

      function check() {
        expect(seen.removed.splice(0).filter((id) => world.objects.has(id))).toEqual([]);
        for (const cluster of selected) {
          const within = (all: Map<string, Status>) => new Map([...all].filter(([id]) => id.startsWith(cluster)));
          if (!seen.unsynced.includes(cluster)) expect(within(seen.statuses)).toEqual(within(world.objects));
          else expect([...within(seen.statuses).values()].filter(({ state }) => state !== "unknown")).toEqual([]);
        }
      }

      for (const { type, cluster, replica, name, ready } of actions) {
        if (type === "move") world.runs.set(cluster, replica);
        if (type === "fail") world.down.add(replica);
        if (type === "recover") world.down.delete(replica);
        if (type === "publish") publish(names.filter((one) => ready || !world.down.has(one)));
        if (type === "put") put(statusIn(cluster, name, ready));
        if (type === "delete") world.objects.delete(`${cluster}/${name}`);
        if (type === "wait") vi.advanceTimersByTime(2000);
        await tick();
        check();
      }

      world.down.clear();
      for (const cluster of clusters) if (world.runs.get(cluster) === "nobody") world.runs.set(cluster, "a");
      publish();
      vi.advanceTimersByTime(2000);
      await tick();
      check();
      expect(seen.unsynced).toEqual([]);
      vi.clearAllTimers();
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 200 });
});
