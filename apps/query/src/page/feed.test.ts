import { FleetError, type Fleet, type PageUpdate } from "@muster/api/fleet";
import { expect, it, onTestFinished, vi } from "vitest";
import { collect, hangingFleet, statusOf, streamOf } from "../../test/fleet.js";
import { clusterName, generateFleet } from "../../test/generated-fleet.js";
import { pageUpdates, type Pace } from "./feed.js";

const brisk: Pace = { gatherMs: 4, heartbeatMs: 10, soonestMs: 0, latestMs: Infinity };

function follow(fleet: Fleet, pace: Partial<Pace> = {}) {
  const leaving = new AbortController();
  onTestFinished(() => leaving.abort());
  const updates = pageUpdates(fleet, leaving.signal, { ...brisk, ...pace });
  /** All that is sent up to and including the first update that passes the test. */
  return async function until(test: (update: PageUpdate) => unknown) {
    const seen: PageUpdate[] = [];
    while (!seen.slice(-1).some(test)) seen.push((await updates.next()).value);
    return seen;
  };
}

const causesOf = (cluster: number) => (update: PageUpdate) =>
  update.causes?.find((entry) => entry.cluster === clusterName(cluster));

it("sends the whole fleet in pieces before it says so, and then heartbeats", async () => {
  const until = follow(generateFleet({ clusters: 150, workloadsEach: 20 }).fleet);
  const first = await until(({ complete }) => complete);
  expect(first.flatMap(({ statuses }) => statuses?.length ?? [])).toEqual([2000, 1000]);
  expect(first.flatMap(({ clusters = [] }) => clusters)).toHaveLength(150);
  expect(await until(() => true)).toEqual([{ now: expect.any(Number) }]);
});

it("asks for causes only where something that is not ready has changed, once for many changes", async () => {
  const { fleet, set, cutOff, asked } = generateFleet({ clusters: 100, workloadsEach: 20 });
  set(1, 0, "failing");
  const until = follow(fleet);
  await until(causesOf(1));

  set(1, 5, "ready", { message: "still ready" });
  cutOff(3);
  await until(({ clusters }) => clusters?.some(({ state }) => state === "unreachable"));
  for (let workload = 0; workload < 20; workload++) set(2, workload, "failing");
  const [second] = (await until(causesOf(2))).slice(-1).map(causesOf(2));
  expect(second?.causes[0]?.blocks).toHaveLength(20);

  set(1, 0, "ready");
  expect((await until(causesOf(1))).at(-1)?.causes).toEqual([{ cluster: clusterName(1), causes: [] }]);
  expect(asked).toEqual([clusterName(1), clusterName(2)]);
});

it("looks again now and then, and repeats nothing", async () => {
  const { fleet, set, asked } = generateFleet({ clusters: 1, workloadsEach: 1 });
  set(0, 0, "failing");
  const until = follow(fleet, { latestMs: 0 });
  await until(causesOf(0));
  const later = await until(() => asked.length > 5);
  expect(later.filter(({ causes, clusters }) => causes ?? clusters)).toEqual([]);
});

it("notices a cluster go from degraded to unreachable, of which the watch says nothing", async () => {
  const { fleet } = generateFleet({ clusters: 1, workloadsEach: 0 });
  const [cluster] = await fleet.listClusters();
  const states = ["degraded" as const];
  const listClusters = () => Promise.resolve([{ ...cluster!, state: states.shift() ?? ("unreachable" as const) }]);
  const sent = await follow({ ...fleet, listClusters })(({ clusters }) => clusters?.[0]?.state === "unreachable");
  expect(sent.at(-1)?.clusters).toMatchObject([{ name: clusterName(0) }]);
});

it("gives a slow reader only the last word on each object", async () => {
  const { fleet, set } = generateFleet({ clusters: 1, workloadsEach: 1 });
  const until = follow(fleet);
  await until(({ complete }) => complete);
  for (let generation = 1; generation <= 500; generation++) set(0, 0, "ready", { generation });
  expect((await until(({ statuses }) => statuses)).at(-1)?.statuses).toMatchObject([{ generation: 500 }]);
});

it("names a cluster whose causes cannot be had, and still has those of the others", async () => {
  const { fleet, set } = generateFleet({ clusters: 3, workloadsEach: 1 });
  for (const cluster of [0, 1, 2]) set(cluster, 0, "failing");
  const listCauses: Fleet["listCauses"] = (filter) =>
    filter.clusters?.includes(clusterName(1))
      ? Promise.reject(new FleetError("unavailable", "its worker died"))
      : fleet.listCauses(filter);
  const sent = await follow({ ...fleet, listCauses })(causesOf(2));
  expect(sent.flatMap(({ causes = [] }) => causes).sort((a, b) => a.cluster.localeCompare(b.cluster))).toMatchObject([
    { causes: [{ reason: "CrashLoopBackOff" }] },
    { causes: [], failure: "its worker died" },
    { causes: [{ reason: "CrashLoopBackOff" }] },
  ]);
});

it("fails when the watch ends, since heartbeats would pass stale statuses off as current", async () => {
  const { fleet } = generateFleet({ clusters: 1, workloadsEach: 1 });
  const watchStatuses = () => streamOf({ type: "status" as const, status: statusOf("chat") });
  const updates = pageUpdates({ ...fleet, watchStatuses }, new AbortController().signal, brisk);
  await expect(collect(updates)).rejects.toMatchObject({ code: "unavailable" });
});

it("does not wait for a cluster that hangs on its first listing, and then goes by the watch", async () => {
  const [synced] = await generateFleet({ clusters: 1, workloadsEach: 0 }).fleet.listClusters();
  const [kept, gone] = [statusOf("kept"), statusOf("gone")];
  let begin: () => void = () => undefined;
  const fleet: Partial<Fleet> = {
    listClusters: () => Promise.resolve([synced!, { ...synced!, name: "hung", state: "syncing" }]),
    listStatuses: vi.fn().mockResolvedValue({ items: [kept, gone], unsynced: [] }),
    async *watchStatuses() {
      await new Promise<void>((resolve) => (begin = resolve));
      yield* [{ type: "status", status: kept } as const, { type: "synced", unsynced: ["hung"] } as const];
      await new Promise(() => undefined);
    },
  };
  const until = follow(fleet as Fleet);
  const first = await until(({ complete }) => complete);
  expect(first.flatMap(({ statuses = [] }) => statuses)).toEqual([kept, gone]);
  expect(first.flatMap(({ clusters = [] }) => clusters)).toMatchObject([{ state: "synced" }, { state: "syncing" }]);
  expect(fleet.listStatuses).toHaveBeenCalledWith({ clusters: [synced!.name] }, expect.anything());
  begin();
  expect((await until(({ removed }) => removed)).at(-1)?.removed).toEqual([gone.ref]);
});

it("ends the watch when its reader leaves", async () => {
  const { fleet, seen } = hangingFleet();
  const whole = { ...fleet, listClusters: () => Promise.resolve([]) } as Fleet;
  await collect(pageUpdates(whole, new AbortController().signal, brisk), 2);
  await expect.poll(() => seen).toEqual({ open: 0, aborts: ["cancelled"] });
});
