import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect as connectTcp, createServer, type AddressInfo } from "node:net";
import type { MethodDefinition } from "@grpc/grpc-js";
import type { Fleet } from "@muster/api";
import { service as healthService } from "grpc-health-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chat, collect, connectTo, hangingFleet, ready, start } from "../test/fleet.js";
import { serve } from "./index.js";

const fleet = { getStatus: () => Promise.resolve(ready) } as Partial<Fleet> as Fleet;

describe("listening", () => {
  it("answers at the address that it reports", async () => {
    const serving = await serve(fleet, { listen: "localhost:0" });
    onTestFinished(() => serving.close());
    expect(serving.address).toMatch(/^localhost:[1-9]\d+$/);
    expect(await connectTo(serving.address).getStatus(chat)).toEqual(ready);
  });

  it("refuses a port that another Muster holds, and prints nothing", async () => {
    const printed = vi.spyOn(console, "error");
    onTestFinished(() => printed.mockRestore());
    const { address } = (await start(fleet)).serving;
    await expect(serve(fleet, { listen: address })).rejects.toMatchObject({
      code: "invalid-argument",
      message: `cannot listen on ${address}: the port is already in use`,
    });
    expect(printed).not.toHaveBeenCalled();
  });

  it("refuses a name whose port is taken on any one of its addresses", async () => {
    let tried = 0;
    for (const { address } of await lookup("localhost", { all: true })) {
      const holder = createServer().listen(0, address);
      if (!(await once(holder, "listening").catch(() => false))) continue;
      onTestFinished(() => void holder.close());
      const listen = `localhost:${(holder.address() as AddressInfo).port}`;
      await expect(serve(fleet, { listen })).rejects.toThrow("already in use");
      tried++;
    }
    expect(tried).toBeGreaterThan(0);
  });

  it.each(["", "50051", ":50051", "localhost", "localhost:65536", "http://localhost:0"])(
    "refuses %j",
    async (listen) => {
      const message = expect.stringContaining("HOST:PORT");
      await expect(serve(fleet, { listen })).rejects.toMatchObject({ code: "invalid-argument", message });
    },
  );
});

describe("closing", () => {
  it("reports NOT_SERVING, and ends open calls as unavailable", async () => {
    const { fleet, seen } = hangingFleet();
    const { serving, client, call } = await start(fleet);
    const watchHealth = healthService.Watch as MethodDefinition<object, object>;
    const health = call(watchHealth, { service: "muster.v1.ReadinessService" })[Symbol.asyncIterator]();
    expect((await health.next()).value).toEqual({ status: "SERVING" });
    const calls = [client.getStatus(chat), collect(client.watchStatuses({})), collect(client.waitReady(chat))];
    const outcomes = Promise.allSettled(calls);
    await vi.waitUntil(() => seen.open === 3, 20_000);

    await serving.close();

    expect((await health.next()).value).toEqual({ status: "NOT_SERVING" });
    const rejected = { reason: { code: "unavailable", message: "Muster is shutting down" } };
    expect(await outcomes).toMatchObject([rejected, rejected, rejected]);
    expect(seen.aborts).toEqual(["unavailable", "unavailable", "unavailable"]);
  });

  it("waits neither for a stuck fleet nor for a silent client", async () => {
    const getStatus = vi.fn(() => new Promise<never>(() => undefined));
    const { serving, client } = await start({ getStatus });
    const silent = connectTcp({ port: Number(serving.address.split(":")[1]), host: "127.0.0.1", allowHalfOpen: true });
    onTestFinished(() => void silent.destroy());
    await once(silent, "readable");
    const stuck = client.getStatus(chat).catch((error: unknown) => error);
    await vi.waitUntil(() => getStatus.mock.calls.length > 0, 20_000);

    const started = performance.now();
    await serving.close();

    expect(performance.now() - started).toBeLessThan(5000);
    expect(await stuck).toMatchObject({ code: "unavailable", message: "Muster is shutting down" });
  });

  it("frees the port, and a client finds the next server there", async () => {
    const { serving, client } = await start(fleet);
    await client.getStatus(chat);
    await serving.close();
    await expect(client.getStatus(chat)).rejects.toMatchObject({ code: "unavailable" });
    const next = await serve(fleet, { listen: serving.address });
    onTestFinished(() => next.close());
    expect(await client.getStatus(chat)).toEqual(ready);
  });
});
