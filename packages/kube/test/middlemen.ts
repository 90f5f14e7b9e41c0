import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import * as net from "node:net";
import type { Duplex } from "node:stream";
import type { ControlPlane, KeyPair } from "@muster/testing";
import { onTestFinished } from "vitest";

/** Listens on loopback until the test ends, and gives `127.0.0.1:PORT`. */
export async function listen(server: net.Server) {
  const sockets = new Set<net.Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => undefined)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${(server.address() as net.AddressInfo).port}`;
}

interface FrontEndOptions {
  readonly plain?: boolean;
  readonly prefix?: string;
  /** Replaces request headers. */
  readonly headers?: http.OutgoingHttpHeaders;
  /** A request is passed on once this resolves. */
  readonly before?: (url: string) => Promise<unknown>;
}

/** A reverse proxy that speaks only HTTP/1.1, and records what passes. */
export async function startFrontEnd(
  plane: ControlPlane,
  { plain, prefix = "", headers, before }: FrontEndOptions = {},
) {
  const seen: { url: string; headers: http.IncomingHttpHeaders; answer?: http.IncomingMessage }[] = [];
  const handle: http.RequestListener = (request, response) => {
    const { url = "", method } = request;
    const entry: (typeof seen)[number] = { url, headers: request.headers };
    seen.push(entry);
    if (!url.startsWith(`${prefix}/`)) return void response.writeHead(404).end("not found");
    const options = { method, ca: plane.ca, headers: { ...request.headers, ...headers } };
    const upstream = https.request(plane.server + url.slice(prefix.length), options, (answer) => {
      entry.answer = answer;
      response.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      answer.pipe(response);
    });
    upstream.on("error", () => response.destroy());
    response.on("close", () => response.writableEnded || upstream.destroy());
    void Promise.resolve(before?.(url)).then(() => request.pipe(upstream));
  };
  const server = plain ? http.createServer(handle) : https.createServer(await plane.issueCertificate("front"), handle);
  return { seen, server: `${plain ? "http" : "https"}://${await listen(server)}${prefix}` };
}

function splice(client: Duplex, server: string) {
  const upstream = net.connect(Number(new URL(server).port), "127.0.0.1");
  upstream.on("error", () => client.destroy());
  client.on("error", () => undefined).on("close", () => upstream.destroy());
  client.pipe(upstream).pipe(client);
}

/** A CONNECT proxy for the user `me` with the password `p@ss`. It leads to `server`, whatever it is asked for. */
export async function startHttpProxy(server: string, keyPair?: KeyPair) {
  const asked: string[] = [];
  const proxy = keyPair ? https.createServer(keyPair) : http.createServer();
  proxy.on("connect", ({ url = "", headers }: http.IncomingMessage, client: Duplex) => {
    asked.push(url);
    if (headers["proxy-authorization"] !== `Basic ${btoa("me:p@ss")}`)
      return void client.end("HTTP/1.1 407 No\r\n\r\n");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(client, server);
  });
  return { asked, address: await listen(proxy) };
}

/** A SOCKS5 proxy without authentication that leads to `server`. */
export async function startSocksProxy(server: string) {
  const asked: string[] = [];
  const proxy = net.createServer((client) => {
    client.once("data", () => {
      client.write(Buffer.of(5, 0));
      client.once("data", (request) => {
        asked.push(`${request.subarray(4, 8).join(".")}:${request.readUInt16BE(8)}`);
        client.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
        splice(client, server);
      });
    });
  });
  return { asked, address: await listen(proxy) };
}
