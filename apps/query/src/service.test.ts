import { status as codes } from "@grpc/grpc-js";
import { FleetError, type Fleet } from "@muster/api";
import { readinessService } from "@muster/api/server";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import * as any from "../test/arbitraries.js";
import { chat, collect, ready, start, statusOf, streamOf } from "../test/fleet.js";

describe("what the client returns is what the fleet returned", () => {
  async function roundTrip<T>(
    values: fc.Arbitrary<T>,
    serving: (value: T) => Partial<Fleet>,
    ask: (client: Fleet, value: T) => Promise<unknown>,
  ) {
    const fleet = {};
    const { client } = await start(fleet);
    const property = fc.asyncProperty(values, async (value) => {
      Object.assign(fleet, serving(value));
      expect(await ask(client, value)).toStrictEqual(value);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  }

  const answer = (method: keyof Fleet) => (value: unknown) => ({ [method]: () => Promise.resolve(value) });
  const listing = <T>(item: fc.Arbitrary<T>) =>
    fc.tuple(any.few(item), fc.uniqueArray(any.text)).map(([items, unsynced]) => ({ items, unsynced }));

  it("for a status", () => roundTrip(any.status, answer("getStatus"), (client) => client.getStatus(chat)));
  it("for an explanation", () => roundTrip(any.explanation, answer("explain"), (client) => client.explain(chat)));
  it("for clusters", () => roundTrip(any.few(any.cluster), answer("listClusters"), (client) => client.listClusters()));
  it("for a list", () => roundTrip(listing(any.status), answer("listStatuses"), (client) => client.listStatuses({})));
  it("for causes", () => roundTrip(listing(any.fleetCause), answer("listCauses"), (client) => client.listCauses({})));

  it("for a watch", () =>
    roundTrip(
      fc.array(any.event, { minLength: 1 }),
      (events) => ({ watchStatuses: () => streamOf(...events) }),
      (client, events) => collect(client.watchStatuses({}), events.length),
    ));

  it("for a wait", () =>
    roundTrip(
      any.few(any.status).map((statuses) => [...statuses.filter((status) => !status.ready), ready]),
      (statuses) => ({ waitReady: () => streamOf(...statuses) }),
      (client) => collect(client.waitReady(chat)),
    ));

  it("except for a generation that is no integer, which reads as 0", async () => {
    const { client } = await start({ getStatus: () => Promise.resolve(statusOf("chat", { generation: 1.5 })) });
    expect(await client.getStatus(chat)).toStrictEqual(statusOf("chat", { generation: 0 }));
  });
});

describe("requests", () => {
  const ref = { cluster: "", apiVersion: "", namespace: "", ...chat };

  it.each([{}, { clusters: ["a", "b"], kind: "po", namespace: "ml", name: "x", labelSelector: "a=b", notReady: true }])(
    "hands the fleet the filter %j",
    async (filter) => {
      const list = vi.fn().mockResolvedValue({ items: [], unsynced: [] });
      const watchStatuses = vi.fn().mockReturnValue(streamOf({ type: "synced", unsynced: [] }));
      const { client } = await start({ listStatuses: list, listCauses: list, watchStatuses });
      await Promise.all([
        client.listStatuses(filter),
        client.listCauses(filter),
        collect(client.watchStatuses(filter), 1),
      ]);
      const calls = [...list.mock.calls, ...watchStatuses.mock.calls];
      expect(calls.map(([seen]) => seen)).toStrictEqual([filter, filter, filter]);
    },
  );

  it.each([
    [chat, undefined],
    [{ ...chat, cluster: "us-east", namespace: "ml" }, 7],
  ])("hands the fleet the target %j and the minimum generation %s", async (target, minGeneration) => {
    const waitReady = vi.fn().mockReturnValue(streamOf(ready));
    const { client } = await start({ waitReady });
    await collect(client.waitReady(target, { minGeneration }));
    expect(waitReady.mock.calls).toStrictEqual([[target, { minGeneration, signal: expect.any(AbortSignal) }]]);
  });

  it.each([
    ["apps/v1", "Deployment", "Deployment.apps"],
    ["apps/v1", "deploy.apps", "deploy.apps"],
    ["v1", "Pod", "Pod"],
  ])("reads a ref of %s %s as the kind %s", async (apiVersion, kind, expected) => {
    const getStatus = vi.fn().mockResolvedValue(ready);
    const { call } = await start({ getStatus });
    await collect(call(readinessService.getStatus, { ref: { ...ref, apiVersion, kind } }));
    expect(getStatus.mock.calls[0]![0]).toEqual({ kind: expected, name: "chat" });
  });

  it.each([
    { ref: undefined, minGeneration: 0n },
    { ref: { ...ref, kind: "" }, minGeneration: 0n },
    { ref: { ...ref, name: "" }, minGeneration: 0n },
    { ref, minGeneration: -1n },
    { ref, minGeneration: 2n ** 62n },
  ])("refuses the invalid request %#", async (request) => {
    const { call } = await start({ waitReady: () => streamOf(ready) });
    const refused = collect(call(readinessService.waitReady, request));
    await expect(refused).rejects.toMatchObject({ code: codes.INVALID_ARGUMENT });
  });

  it("refuses a request past 256 KiB", async () => {
    const { client } = await start({ getStatus: () => Promise.resolve(ready) });
    await expect(client.getStatus({ ...chat, name: "x".repeat(255 * 1024) })).resolves.toEqual(ready);
    const refused = client.getStatus({ ...chat, name: "x".repeat(256 * 1024) });
    await expect(refused).rejects.toMatchObject({ code: "resource-exhausted" });
  });

  it("refuses to send an answer past 64 MiB", async () => {
    const { client } = await start({ getStatus: () => Promise.resolve({ ...ready, message: "x".repeat(2 ** 26) }) });
    const message = expect.stringContaining("64 MiB");
    await expect(client.getStatus(chat)).rejects.toMatchObject({ code: "resource-exhausted", message });
  });
});

describe("errors", () => {
  it.each([
    ["invalid-argument", codes.INVALID_ARGUMENT],
    ["not-found", codes.NOT_FOUND],
    ["ambiguous", codes.FAILED_PRECONDITION],
    ["unauthenticated", codes.UNAUTHENTICATED],
    ["permission-denied", codes.PERMISSION_DENIED],
    ["unavailable", codes.UNAVAILABLE],
    ["resource-exhausted", codes.RESOURCE_EXHAUSTED],
    ["deadline-exceeded", codes.DEADLINE_EXCEEDED],
    ["cancelled", codes.CANCELLED],
    ["internal", codes.INTERNAL],
  ] as const)("carries %s as its canonical code, and back", async (code, canonical) => {
    const error = new FleetError(code, "chat is in:\n  zürich, 100%25 \n  東京 ");
    const { client } = await start({
      getStatus: () => Promise.reject(error),
      async *waitReady() {
        yield* streamOf(statusOf("chat"));
        throw error;
      },
    });
    const expected = { name: "FleetError", code, message: error.message, cause: { code: canonical } };
    await expect(client.getStatus(chat)).rejects.toMatchObject(expected);
    await expect(collect(client.waitReady(chat))).rejects.toMatchObject(expected);
  });

  it("cuts a message that would not fit in a trailer, even a malformed one", async () => {
    const { client } = await start({
      explain: () => Promise.reject(new FleetError("ambiguous", "\ud800é".repeat(1e5))),
    });
    const message = expect.stringMatching(/^.{500,2048}…$/);
    await expect(client.explain(chat)).rejects.toMatchObject({ code: "ambiguous", message });
  });

  it("reports and logs a bug in the fleet", async () => {
    const bug = new TypeError("oops");
    const logger = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
    const { client } = await start({ getStatus: () => Promise.reject(bug) }, logger);
    await expect(client.getStatus(chat)).rejects.toMatchObject({ code: "internal", message: "oops" });
    expect(logger.error).toHaveBeenCalledWith(expect.objectContaining({ err: bug, code: "INTERNAL" }), "call failed");
  });

  it("never ends a stream with OK because the fleet fell silent", async () => {
    const { call } = await start({ waitReady: () => streamOf(statusOf("chat")), watchStatuses: () => streamOf() });
    const wait = call(readinessService.waitReady, { ref: ready.ref, minGeneration: 0n });
    await expect(collect(wait)).rejects.toMatchObject({ code: codes.UNAVAILABLE });
    const watch = call(readinessService.watchStatuses, { filter: undefined });
    await expect(collect(watch)).rejects.toMatchObject({ code: codes.UNAVAILABLE });
  });
});
