// The client's watches and waits, across restarts of a real server.
import { getEventListeners } from "node:events";
import { FleetError, type Fleet, type Status, type WatchEvent } from "@muster/api";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import {
  chat,
  collect,
  connectTo,
  hangingFleet,
  ready,
  readerOf,
  start,
  statusOf,
  thenSilence,
} from "../test/fleet.js";
import { serve } from "./index.js";

const up = (name: string, cluster = "us-east") => ({ ...ready, ref: { ...ready.ref, cluster, name } });
const sent = (status: Status): WatchEvent => ({ type: "status", status });
const synced = (...unsynced: string[]): WatchEvent => ({ type: "synced", unsynced });
const watching = (...events: WatchEvent[]) => ({ watchStatuses: () => thenSilence(...events) });
const lost = ({ ref }: Status) => ({
  status: { ref, state: "unknown", ready: false, reason: "Disconnected", lastKnown: { state: "ready" } },
});

async function startResuming(fleet: Partial<Fleet>) {
  const { serving } = await start(fleet);
  return { serving, client: connectTo(serving.address) };
}

async function serveAgain(listen: string, fleet: Partial<Fleet>) {
  const serving = await serve(fleet as Fleet, { listen });
  onTestFinished(() => serving.close());
  return serving;
}

describe("a watch", () => {
  it("takes back every verdict while the server is gone, and then delivers what it missed", async () => {
    const { serving, client } = await startResuming(watching(sent(up("stays")), sent(up("goes")), synced()));
    const read = readerOf(client.watchStatuses({}));
    await read(3);

    await serving.close();
    expect(await read(3)).toMatchObject([
      lost(up("stays")),
      lost(up("goes")),
      { type: "synced", unsynced: ["us-east"], disconnected: "Muster is shutting down" },
    ]);

    await serveAgain(serving.address, watching(sent(up("new")), sent(up("stays")), synced()));
    expect(await read(4)).toEqual([
      sent(up("new")),
      sent(up("stays")),
      { type: "removed", ref: up("goes").ref },
      synced(),
    ]);
  });

  it("calls nothing removed until its cluster is in sync again", async () => {
    const [east, west] = [up("a", "east"), up("a", "west")];
    const { serving, client } = await startResuming(watching(sent(east), sent(west), synced()));
    const read = readerOf(client.watchStatuses({}));
    await read(3);
    await serving.close();
    await read(3);
    await serveAgain(serving.address, watching(synced("west"), synced()));
    expect(await read(4)).toEqual([
      { type: "removed", ref: east.ref },
      synced("west"),
      { type: "removed", ref: west.ref },
      synced(),
    ]);
  });

  it("of nothing still says that it is out of sync", async () => {
    const { serving, client } = await startResuming(watching(synced()));
    const read = readerOf(client.watchStatuses({ notReady: true }));
    await read(1);
    await serving.close();
    expect(await read(1)).toMatchObject([{ unsynced: [serving.address] }]);
  });

  it("backs off, tells of an outage once, and gives up on a refusal", async () => {
    const times: number[] = [];
    const { client } = await startResuming({
      async *watchStatuses() {
        if (times.push(performance.now()) === 1) yield await Promise.resolve(synced());
        throw new FleetError(times.length < 4 ? "unavailable" : "permission-denied", "no");
      },
    });
    const read = readerOf(client.watchStatuses({}));
    expect(await read(2)).toMatchObject([synced(), { disconnected: "no" }]);
    await expect(read(1)).rejects.toMatchObject({ code: "permission-denied" });
    expect(times[3] - times[2]).toBeGreaterThan(190);
  });

  it.each(["abort", "close"])("stops trying on %s", async (how) => {
    const { serving, client } = await startResuming(watching(synced()));
    const controller = new AbortController();
    const read = readerOf(client.watchStatuses({}, { signal: controller.signal }));
    await read(1);
    await serving.close();
    await read(1);
    const pausing = read(1);
    await vi.waitUntil(() => getEventListeners(controller.signal, "abort").length > 0, {
      interval: 1,
      timeout: 20_000,
    });
    if (how === "abort") controller.abort();
    else client.close();
    await expect(pausing).rejects.toMatchObject({ code: "cancelled" });
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  });

  it("fails if it has never had an answer, or is told not to reconnect", async () => {
    const { serving, client } = await startResuming(watching(synced()));
    const read = readerOf(connectTo(serving.address, { reconnect: false }).watchStatuses({}));
    await read(1);
    await serving.close();
    await expect(read(1)).rejects.toMatchObject({ code: "unavailable" });
    await expect(collect(client.watchStatuses({}))).rejects.toMatchObject({ code: "unavailable" });
  });
});

it("carries a wait over to the next server, for the same object and generation", async () => {
  const { serving, client } = await startResuming(hangingFleet().fleet);
  const statuses = client.waitReady(chat, { minGeneration: 3 });
  const read = readerOf(statuses);
  expect(await read(1)).toEqual([statusOf("chat")]);
  await serving.close();
  expect(await read(1)).toMatchObject([{ state: "unknown", lastKnown: { state: "progressing" } }]);

  const waitReady = vi.fn(() => thenSilence(ready));
  await serveAgain(serving.address, { waitReady });
  expect(await collect(statuses)).toEqual([ready]);
  expect(waitReady.mock.calls).toMatchObject([
    [{ ...chat, cluster: "us-east", namespace: "ml" }, { minGeneration: 3 }],
  ]);
});
