import { getEventListeners } from "node:events";
import { connect as connectHttp2 } from "node:http2";
import { status as codes } from "@grpc/grpc-js";
import type { Fleet } from "@muster/api";
import { readinessService } from "@muster/api/server";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chat, collect, connectTo, hangingFleet, ready, start, statusOf, streamOf } from "../test/fleet.js";

const patiently = { timeout: 20_000, interval: 10 };

describe("cancellation", () => {
  it.each<[string, (client: Fleet, signal: AbortSignal) => Promise<unknown>]>([
    ["a call", (client, signal) => client.getStatus(chat, { signal })],
    ["a watch", (client, signal) => collect(client.watchStatuses({}, { signal }))],
    ["a wait", (client, signal) => collect(client.waitReady(chat, { signal }))],
  ])("of %s reaches the fleet", async (_name, ask) => {
    const { fleet, seen, called } = hangingFleet();
    const { client } = await start(fleet);
    const controller = new AbortController();
    const answer = ask(client, controller.signal);
    await called();
    controller.abort();
    await expect(answer).rejects.toMatchObject({ code: "cancelled" });
    await expect.poll(() => seen.aborts, patiently).toEqual(["cancelled"]);
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
    await expect(ask(client, controller.signal)).rejects.toMatchObject({ code: "cancelled" });
  });

  it("follows from leaving the loop", async () => {
    const { fleet, seen } = hangingFleet();
    const { client } = await start(fleet);
    await collect(client.watchStatuses({}), 1);
    await expect.poll(() => seen.aborts, patiently).toEqual(["cancelled"]);
  });

  it("follows from closing the client", async () => {
    const { fleet, seen, called } = hangingFleet();
    const { client } = await start(fleet);
    const waiting = collect(client.waitReady(chat));
    await called();
    client.close();
    await expect(waiting).rejects.toMatchObject({ code: "cancelled" });
    await expect(client.getStatus(chat)).rejects.toMatchObject({ code: "cancelled" });
    await expect.poll(() => seen.aborts, patiently).toEqual(["cancelled"]);
  });
});

describe("deadlines", () => {
  it("time a wait out", async () => {
    const { fleet, seen } = hangingFleet();
    const { call } = await start(fleet);
    const wait = call(readinessService.waitReady, { ref: ready.ref, minGeneration: 0n }, Date.now() + 1000);
    await expect(collect(wait)).rejects.toMatchObject({ code: codes.DEADLINE_EXCEEDED });
    await expect.poll(() => seen.aborts, patiently).toHaveLength(1);
  });

  it("free a stream whose client has stopped reading and does not keep the time itself", async () => {
    let signal: AbortSignal | undefined;
    const { serving } = await start({
      async *watchStatuses(_filter, options) {
        signal = options?.signal;
        for (;;) yield* streamOf({ type: "synced" as const, unsynced: ["x".repeat(20_000)] });
      },
    });
    const session = connectHttp2(`http://${serving.address}`);
    onTestFinished(() => session.destroy());
    const headers = { ":method": "POST", "content-type": "application/grpc", "grpc-timeout": "500m" };
    const emptyMessage = Buffer.alloc(5);
    session.request({ ...headers, ":path": readinessService.watchStatuses.path }).end(emptyMessage);
    await expect.poll(() => signal?.reason, patiently).toMatchObject({ code: "deadline-exceeded" });
  });

  it("are what a timeout signal amounts to", async () => {
    const { client } = await start(hangingFleet().fleet);
    const wait = client.waitReady(chat, { signal: AbortSignal.timeout(50) });
    await expect(collect(wait)).rejects.toMatchObject({ code: "deadline-exceeded" });
  });

  it("do not follow from the client's limit on silence", async () => {
    const slowly = () => new Promise<typeof ready>((resolve) => setTimeout(resolve, 2000, ready));
    const { serving } = await start({ getStatus: slowly });
    expect(await connectTo(serving.address, { silenceTimeoutMs: 1500 }).getStatus(chat)).toEqual(ready);
  });
});

it("pulls from the fleet only as fast as the client reads", async () => {
  const total = 2000;
  const progress = { pulled: 0, released: false };
  const { client } = await start({
    getStatus: () => Promise.resolve(ready),
    async *watchStatuses() {
      try {
        while (progress.pulled < total) {
          const status = statusOf(String(progress.pulled++), { message: "x".repeat(20_000) });
          yield* streamOf({ type: "status" as const, status });
        }
      } finally {
        progress.released = true;
      }
    },
  });
  const events = client.watchStatuses({})[Symbol.asyncIterator]();
  await events.next();

  // Other calls on the connection carry on, and each round trip gives the stream the chance to move.
  const untilStalled = async () => {
    for (let quiet = 0; quiet < 10;) {
      const before = progress.pulled;
      await client.getStatus(chat);
      quiet = progress.pulled === before ? quiet + 1 : 0;
    }
    return progress.pulled;
  };
  expect(await untilStalled()).toBeLessThan(200);

  for (let index = 1; index < 500; index++) expect((await events.next()).value.status.ref.name).toBe(String(index));
  expect(await untilStalled()).toBeLessThan(700);

  await events.return?.();
  await vi.waitUntil(() => progress.released, patiently);
  expect(progress.pulled).toBeLessThan(total);
});

it("allows 1,024 streams on a connection and 4,096 in all, and gives their places back", async () => {
  const { fleet, seen } = hangingFleet();
  const { serving, client } = await start({ ...fleet, listClusters: () => Promise.resolve([]) });
  const open = (from: Fleet) => from.watchStatuses({})[Symbol.asyncIterator]().next();
  const fill = (from: Fleet) => Promise.all(Array.from({ length: 1024 }, () => open(from)));
  const others = [1, 2, 3, 4].map(() => connectTo(serving.address, { silenceTimeoutMs: 60_000 }));

  await fill(others[0]!);
  await expect(open(others[0]!)).rejects.toMatchObject({
    code: "resource-exhausted",
    message: expect.stringContaining("1024"),
  });
  expect(await others[0]!.listClusters()).toEqual([]);

  for (const other of others.slice(1)) await fill(other);
  await expect(open(client)).rejects.toMatchObject({
    code: "resource-exhausted",
    message: expect.stringContaining("4096"),
  });

  others[0]!.close();
  await expect.poll(() => seen.aborts.length, patiently).toBeGreaterThan(0);
  expect(await open(client)).toMatchObject({ value: { type: "synced" } });
});
