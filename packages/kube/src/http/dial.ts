import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import { connect as connectTcp, isIP, type Socket } from "node:net";
import { unescape } from "node:querystring";
import { connect as connectTls, type ConnectionOptions } from "node:tls";
import type { ClusterAccess } from "../auth/access.js";
import { readMaterial } from "../auth/material.js";
import type { KeyPair } from "./link.js";
import { basicAuthorization, hostOf, portOf } from "./url.js";

export interface DialOptions {
  readonly keyPair: KeyPair | undefined;
  /** Offered by ALPN, best first. */
  readonly protocols: readonly string[];
  /** Destroys the socket, also after it has connected. */
  readonly signal: AbortSignal;
}

/** Opens a socket to the API server, through the proxy and TLS if there are any. */
export async function dial(access: ClusterAccess, { keyPair, protocols, signal }: DialOptions): Promise<Socket> {
  const server = new URL(access.server);
  const ca = access.certificateAuthority && (await readMaterial(access.certificateAuthority));
  const socket = await (access.proxyUrl ? tunnel(new URL(access.proxyUrl), server, signal) : open(server, signal));
  if (server.protocol === "http:") return socket;
  return secure(socket, access.tlsServerName ?? hostOf(server), signal, {
    ...keyPair,
    ca,
    // Go trusts an intermediate authority without its root, and kubeconfigs rely on that.
    allowPartialTrustChain: true,
    rejectUnauthorized: !access.insecureSkipTlsVerify,
    ALPNProtocols: [...protocols],
  });
}

async function open(url: URL, signal: AbortSignal): Promise<Socket> {
  // TCP keep-alive is what finds a single dead HTTP/1.1 connection.
  const options = { noDelay: true, keepAlive: true, keepAliveInitialDelay: 4_000, signal };
  return ready(connectTcp({ host: hostOf(url), port: portOf(url), ...options }), "connect", signal);
}

function secure(socket: Socket, host: string, signal: AbortSignal, options?: ConnectionOptions): Promise<Socket> {
  const servername = isIP(host) ? undefined : host;
  return ready(connectTls({ ...options, socket, host, servername }), "secureConnect", signal);
}

async function ready(socket: Socket, event: string, signal: AbortSignal): Promise<Socket> {
  // An error between two owners of the socket must not end the process; the next owner finds it closed.
  socket.on("error", () => undefined);
  await once(socket, event, { signal });
  return socket;
}

async function tunnel(proxy: URL, server: URL, signal: AbortSignal): Promise<Socket> {
  const [username, password] = [unescape(proxy.username), unescape(proxy.password)];
  const plain = await open(proxy, signal);
  if (proxy.protocol.startsWith("socks5")) {
    // It is CommonJS, so in the bundle it has no named exports.
    const { SocksClient } = (await import("socks")).default;
    const { socket } = await SocksClient.createConnection({
      command: "connect",
      existing_socket: plain,
      proxy: { type: 5, host: hostOf(proxy), port: portOf(proxy), userId: username, password },
      destination: { host: hostOf(server), port: portOf(server) },
    });
    return socket;
  }

  const socket = proxy.protocol === "https:" ? await secure(plain, hostOf(proxy), signal) : plain;
  const target = `${server.hostname}:${portOf(server)}`;
  const headers = { host: target, ...(username && { "proxy-authorization": basicAuthorization(username, password) }) };
  const connect = request({ method: "CONNECT", path: target, headers, createConnection: () => socket }).end();
  const [{ statusCode = 0 }] = (await once(connect, "connect")) as [IncomingMessage];
  if (statusCode !== 200) throw new Error(`the proxy answered ${statusCode}`);
  return socket;
}
