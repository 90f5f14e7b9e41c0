import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttp2Server } from "node:http2";
import { connect as connectTcp, createServer, type AddressInfo, type Server, type Socket } from "node:net";
import { Server as GrpcServer, ServerCredentials } from "@grpc/grpc-js";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect, type Status } from "../index.js";
import { encodeStatus, readinessService, type ReadinessServiceServer } from "../server.js";

const chat = { kind: "dgd", name: "chat" };

const progressing: Status = {
  ref: { cluster: "a", apiVersion: "v1", kind: "Pod", namespace: "ml", name: "chat" },
  state: "progressing",
  ready: false,
  reason: "Starting",
  message: "",
  drift: false,
  generation: 1,
  since: "",
  warnings: [],
};

async function clientOf(server: Server, silenceTimeoutMs?: number) {
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => undefined)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const address = `127.0.0.1:${port}`;
  const client = connect(address, { silenceTimeoutMs, reconnect: false });
  onTestFinished(() => {
    client.close();
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { client, address, port };
}

/** A server that need not keep Muster's promises. */
function grpcServer(handlers?: Partial<ReadinessServiceServer>) {
  const server = new GrpcServer();
  if (handlers) server.addService(readinessService, handlers as ReadinessServiceServer);
  const injector = server.createConnectionInjector(ServerCredentials.createInsecure());
  return createServer((socket) => injector.injectConnection(socket));
}

describe("a wrong address", () => {
  it.each(["", "fleet", "fleet:", ":50051", "fleet:http", "fleet:70000", "https://fleet:443", "::1:80", "[x]:80"])(
    "is refused when malformed: %j",
    (address) => {
      const message = expect.stringContaining(`${JSON.stringify(address)} is not an address`);
      expect(() => connect(address)).toThrow(expect.objectContaining({ code: "invalid-argument", message }));
    },
  );

  it("is named when nothing listens there", async () => {
    const server = createServer();
    const { client, address } = await clientOf(server);
    await once(server.close(), "close");
    const message = `cannot reach Muster at ${address}: connection refused`;
    await expect(client.listClusters()).rejects.toMatchObject({ code: "unavailable", message });
  });

  it.each<[string, () => Server, string, number?]>([
    ["a silent server", () => createServer(), "no answer within 0.2 s", 200],
    ["a silent HTTP/2 server", () => createHttp2Server(), "no answer within 0.2 s", 200],
    ["a server that hangs up", () => createServer((socket) => socket.end()), "it does not speak gRPC without TLS"],
    ["an HTTP/1 server", () => createHttpServer(), "it does not speak gRPC without TLS"],
    ["another gRPC server", () => grpcServer(), "the server there is not Muster, or too old for this call"],
    [
      "a web server on HTTP/2",
      () => createHttp2Server((_request, response) => response.end("<html></html>")),
      "it answers, but not in gRPC",
    ],
  ])("is named when it leads to %s", async (_name, create, reason, silenceTimeoutMs) => {
    const { client, address } = await clientOf(create(), silenceTimeoutMs);
    const expected = { code: "unavailable", message: `cannot reach Muster at ${address}: ${reason}` };
    await expect(client.listClusters()).rejects.toMatchObject(expected);
    await expect(client.waitReady(chat)[Symbol.asyncIterator]().next()).rejects.toMatchObject(expected);
  });
});

describe("a stream", () => {
  it("fails when its link goes dead without a reset", async () => {
    const { port } = await clientOf(
      grpcServer({ waitReady: (call) => call.write({ status: encodeStatus(progressing) }) }),
    );
    let freeze: () => void;
    const relay = createServer((near) => {
      const far = connectTcp(port, "127.0.0.1").on("error", () => undefined);
      near.pipe(far).pipe(near);
      freeze = () => [near, far].forEach((socket) => socket.unpipe());
    });
    const { client, address } = await clientOf(relay, 1000);
    const statuses = client.waitReady(chat)[Symbol.asyncIterator]();
    await statuses.next();
    freeze!();
    const message = `lost the connection to Muster at ${address}`;
    await expect(statuses.next()).rejects.toMatchObject({ code: "unavailable", message });
  });

  it("fails when the server ends it with OK before the object is ready", async () => {
    const { client } = await clientOf(
      grpcServer({ waitReady: (call) => call.write({ status: encodeStatus(progressing) }, () => call.end()) }),
    );
    const statuses = client.waitReady(chat)[Symbol.asyncIterator]();
    expect((await statuses.next()).value).toStrictEqual(progressing);
    await expect(statuses.next()).rejects.toMatchObject({ code: "unavailable" });
  });

  it("from a newer server has its new states read as unknown and its new events skipped", async () => {
    const { client } = await clientOf(
      grpcServer({
        watchStatuses(call) {
          call.write({ event: undefined });
          call.write({ event: { $case: "status", value: { ...encodeStatus(progressing), state: 99 as never } } });
          call.end();
        },
      }),
    );
    const events = client.watchStatuses({})[Symbol.asyncIterator]();
    expect((await events.next()).value).toStrictEqual({ type: "status", status: { ...progressing, state: "unknown" } });
    await expect(events.next()).rejects.toMatchObject({ code: "unavailable" });
  });
});
