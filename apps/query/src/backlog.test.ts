import { once } from "node:events";
import { connect } from "node:http2";
import { readinessService } from "@muster/api/server";
import { expect, it, onTestFinished, vi } from "vitest";
import { chat, start, statusOf } from "../test/fleet.js";
import { createBacklog } from "./backlog.js";
import type * as stated from "./limits.js";

vi.mock("./limits.js", async (original) => ({
  limits: { ...(await original<typeof stated>()).limits, unreadBytes: 4_500_000, streamsPerConnection: 2 },
}));

const patiently = { timeout: 20_000, interval: 10 };
const large = statusOf("chat", { message: "x".repeat(1_000_000) });

/** A client that sends empty requests and never reads their answers. */
function idler(address: string) {
  const session = connect(`http://${address}`).on("error", () => undefined);
  onTestFinished(() => session.destroy());
  const ask = (path: string, more = {}) =>
    session
      .request({ ":method": "POST", "content-type": "application/grpc", ":path": path, ...more })
      .on("error", () => undefined)
      .end(Buffer.alloc(5));
  return { session, ask };
}

it("cuts the connection that holds the most, and forgets what it held", () => {
  const cut = vi.fn();
  const hold = createBacklog(cut, 10);
  const settleIdle = hold("idle", 8);
  for (let turn = 0; turn < 9; turn++) hold("busy", 2)();
  expect(cut).not.toHaveBeenCalled();
  hold("busy", 3);
  settleIdle();
  hold("other", 7);
  expect(cut.mock.calls).toEqual([["idle"]]);
  hold("busy", 1);
  expect(cut.mock.calls).toEqual([["idle"], ["other"]]);
});

it("drops a client that leaves too much unread, and no other", async () => {
  const { serving, client } = await start({ listStatuses: () => Promise.resolve({ items: [large], unsynced: [] }) });
  const { session, ask } = idler(serving.address);
  const askInVain = () => ask(readinessService.listStatuses.path);

  // Neither what was cancelled nor what was read counts.
  for (let turn = 0; turn < 6; turn++) {
    const stream = askInVain();
    await once(stream, "response");
    stream.destroy();
    await client.listStatuses({});
  }
  expect(session.destroyed).toBe(false);

  for (let turn = 0; turn < 5; turn++) askInVain();
  await vi.waitUntil(() => session.destroyed, patiently);
  expect((await client.listStatuses({})).items).toHaveLength(1);
});

it("counts a stream that has ended unread against its connection until the client lets it go", async () => {
  const signals: AbortSignal[] = [];
  const { serving } = await start({
    async *watchStatuses(_filter, options) {
      signals.push(options!.signal!);
      for (;;) yield await Promise.resolve({ type: "synced" as const, unsynced: ["x".repeat(20_000)] });
    },
  });
  const { ask } = idler(serving.address);
  const watch = (headers = {}) => ask(readinessService.watchStatuses.path, headers);
  const refusal = async () => (await once(watch(), "response"))[0]["muster-error"];
  const [first] = [1, 2].map(() => watch({ "grpc-timeout": "500m" }));
  await vi.waitUntil(() => signals.filter(({ aborted }) => aborted).length === 2, patiently);
  expect(await refusal()).toBe("resource-exhausted");
  first.destroy();
  await expect.poll(refusal, patiently).toBeUndefined();
});

it("stops reading the reflection requests of a client that does not read the answers", async () => {
  const { serving, client } = await start({ getStatus: () => Promise.resolve(statusOf("chat")) });
  const path = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo";
  const stream = idler(serving.address).session.request({
    ":method": "POST",
    "content-type": "application/grpc",
    ":path": path,
  });
  // A frame of 16,388 bytes: the field `host` with 16,384, which each answer repeats.
  const request = Buffer.concat([Buffer.from([0, 0, 0, 0x40, 4, 0x0a, 0x80, 0x80, 1]), Buffer.alloc(16_384, "x")]);
  let taken = 0;
  const sendNext = () => void stream.write(request, (error) => !error && ++taken < 500 && sendNext());
  stream.on("error", () => undefined);
  sendNext();
  // Each round trip gives the stream the chance to move.
  for (let quiet = 0; quiet < 10;) {
    const before = taken;
    await client.getStatus(chat);
    quiet = taken === before ? quiet + 1 : 0;
  }
  expect(taken).toBeGreaterThan(10);
  expect(taken).toBeLessThan(100);
});
