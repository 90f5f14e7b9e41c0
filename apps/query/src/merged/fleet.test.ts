import { FleetError } from "@muster/api";
import type { Change, ClusterInfo, Fleet, FleetCause } from "@muster/api";
import { expect, it } from "vitest";
import { collect, readerOf, streamOf } from "../../test/fleet.js";
import { createReplicas, idOf, statusIn } from "../../test/replicas.js";

const shares = { a: ["c1", "c3"], b: ["c2"] };
const chat = { kind: "dgd", name: "chat" };
const answering =
  <T>(answer: T) =>
  () =>
    Promise.resolve(answer);

it("merges lists in order, and names the selected clusters of a missing replica", async () => {
  const { fleet, world, put } = createReplicas(shares);
  put(statusIn("c3", "chat"), statusIn("c2", "chat"), statusIn("c1", "chat"));
  const list = async (filter = {}) => {
    const { items, unsynced } = await fleet.listStatuses(filter);
    return [items.map(idOf), unsynced];
  };
  expect(await list()).toEqual([["c1/chat", "c2/chat", "c3/chat"], []]);

  world.down.add("a");
  expect(await list()).toEqual([["c2/chat"], ["c1", "c3"]]);
  expect(await list({ clusterSelector: "c2,c3" })).toEqual([["c2/chat"], ["c3"]]);
  expect(await list({ clusters: ["c1"] })).toEqual([[], ["c1"]]);
  expect(await list({ clusters: ["c2"] })).toEqual([["c2/chat"], []]);

  world.down.add("b");
  await expect(list()).rejects.toMatchObject({ code: "unavailable", message: expect.stringContaining("replica b") });
});

it("takes a replica's word for a cluster before the hub has told of the move", async () => {
  const { fleet, world, put } = createReplicas(shares);
  put(statusIn("c2", "chat"));
  world.down.add("b");
  world.runs.set("c2", "a");
  expect(await fleet.listStatuses({ clusterSelector: "c2" })).toEqual({
    items: [statusIn("c2", "chat")],
    unsynced: [],
  });
});

it("fails, and gives no empty list, when there are no replicas", async () => {
  const { fleet, publish } = createReplicas(shares);
  publish([]);
  await expect(fleet.listStatuses({})).rejects.toThrow("no operator replica");
  await expect(collect(fleet.watchStatuses({}))).rejects.toThrow("no operator replica");
});

it("does not pass a replica's refusal of its own credentials off as the caller's", async () => {
  const listStatuses = () => Promise.reject(new FleetError("unauthenticated", "who are you?"));
  const { fleet } = createReplicas({ a: ["c1"] }, { a: { listStatuses } });
  await expect(fleet.listStatuses({})).rejects.toMatchObject({
    code: "unavailable",
    message: "replica a: who are you?",
  });
});

it("knows a kind that only one replica's clusters have", async () => {
  const { fleet, world } = createReplicas(shares);
  await expect(fleet.listStatuses({ kind: "widget" })).rejects.toMatchObject({ code: "invalid-argument" });
  world.widgets.add("c2");
  expect((await fleet.listStatuses({ kind: "widget" })).unsynced).toEqual([]);
});

it("merges causes worst first, plans by cluster, and clusters by name, each from its own replica", async () => {
  const { ref } = statusIn("", "chat");
  const cause = (cluster: string, count: number) =>
    ({ ref: { ...ref, cluster }, blocks: Array(count).fill(ref) }) as unknown as FleetCause;
  const change = (cluster: string, name: string) => ({ ref: { ...ref, cluster, name } }) as Change;
  const info = (name: string, state: string) => ({ name, state, labels: { name } }) as unknown as ClusterInfo;
  const a: Partial<Fleet> = {
    listCauses: answering({ items: [cause("c3", 3), cause("c1", 1), cause("c2", 9)], unsynced: ["c2"] }),
    plan: answering({
      changes: [change("c1", "z"), change("c1", "a"), change("c3", "m")],
      notes: [],
      unsynced: ["c2", "c3"],
    }),
    listClusters: answering([info("c1", "synced"), info("c2", "unreachable"), info("c3", "degraded")]),
  };
  const b: Partial<Fleet> = {
    listCauses: answering({ items: [cause("c2", 2)], unsynced: ["c1", "c3"] }),
    plan: answering({ changes: [change("c2", "m")], notes: [], unsynced: ["c1", "c3"] }),
    listClusters: () => Promise.reject(new FleetError("unavailable", "no answer")),
  };
  const { fleet } = createReplicas(shares, { a, b });

  expect(await fleet.listCauses({})).toEqual({ items: [cause("c3", 3), cause("c2", 2), cause("c1", 1)], unsynced: [] });
  const { changes, unsynced } = await fleet.plan({});
  expect([changes.map(idOf), unsynced]).toEqual([["c1/z", "c1/a", "c2/m", "c3/m"], ["c3"]]);
  expect(await fleet.listClusters()).toMatchObject([
    info("c1", "synced"),
    { ...info("c2", "unreachable"), message: "replica b: no answer" },
    info("c3", "degraded"),
  ]);
});

it("finds an object that names no cluster, but lets no namesake stand in for one that is out of viewer", async () => {
  const { fleet, world, put } = createReplicas(shares);
  await expect(fleet.getStatus(chat)).rejects.toMatchObject({ code: "not-found" });
  put(statusIn("c2", "chat"));
  expect(await fleet.getStatus(chat)).toEqual(statusIn("c2", "chat"));
  put(statusIn("c1", "chat", false));
  await expect(fleet.getStatus(chat)).rejects.toMatchObject({ code: "ambiguous" });

  world.down.add("a");
  await expect(fleet.getStatus(chat)).rejects.toMatchObject({ code: "unavailable" });
  await expect(fleet.getStatus({ ...chat, cluster: "c1" })).rejects.toMatchObject({ code: "unavailable" });
  expect((await fleet.getStatus({ ...chat, cluster: "c2" })).ready).toBe(true);
});

it("waits for an object that no replica has cached yet", async () => {
  const { fleet } = createReplicas(shares, {
    a: { waitReady: () => streamOf() },
    b: { waitReady: () => streamOf(statusIn("c2", "chat")) },
  });
  expect(await collect(fleet.waitReady(chat))).toEqual([statusIn("c2", "chat")]);
});

it("follows a wait from a replica that lives on to the next, also one that starts in between", async () => {
  const { fleet, world, put, publish, tick, signal } = createReplicas(shares);
  put(statusIn("c1", "chat", false));
  const read = readerOf(fleet.waitReady(chat, { signal }));
  expect(await read(1)).toMatchObject([{ state: "progressing" }]);

  world.runs.set("c1", "nobody");
  publish();
  expect(await read(1)).toMatchObject([{ state: "unknown", lastKnown: { state: "progressing" } }]);
  const waits = [read(Infinity), collect(fleet.waitReady({ ...chat, cluster: "c1" }, { signal }))];
  await tick();
  world.runs.set("c1", "b");
  put(statusIn("c1", "chat"));
  publish();
  for (const statuses of await Promise.all(waits)) expect(statuses).toEqual([statusIn("c1", "chat")]);
});

it("fails a call by its signal, also a wait that has nobody to ask", async () => {
  const { fleet, publish } = createReplicas(shares);
  await expect(fleet.listStatuses({}, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "cancelled" });
  publish([]);
  const waiting = collect(fleet.waitReady(chat, { signal: AbortSignal.timeout(20) }));
  await expect(waiting).rejects.toMatchObject({ code: "deadline-exceeded" });
});

it("merges transitions by time, and finds the replica that remembers a deleted object", async () => {
  const pastOf = (cluster: string, ...times: string[]) => ({
    listTransitions: answering({
      items: times.map((at) => ({ at, status: statusIn(cluster, "chat", false) })),
      unsynced: [],
      starts: [{ cluster, at: "0" }],
    }),
    getHistory: answering({ ...statusIn(cluster, "chat", false), transitions: [], deletedAt: "3" }),
  });
  const both = createReplicas(shares, { a: pastOf("c1", "1", "3"), b: pastOf("c2", "2") }).fleet;
  const { items, starts } = await both.listTransitions({});
  expect(items.map(({ at, status }) => `${at} ${idOf(status)}`)).toEqual(["1 c1/chat", "2 c2/chat", "3 c1/chat"]);
  expect(starts).toHaveLength(2);
  await expect(both.getHistory(chat)).rejects.toMatchObject({ code: "ambiguous" });

  const one = createReplicas(shares, { a: pastOf("c1"), b: pastOf("c2", "2") }).fleet;
  expect(await one.getHistory(chat)).toMatchObject({ ref: { cluster: "c2" }, deletedAt: "3" });
});
