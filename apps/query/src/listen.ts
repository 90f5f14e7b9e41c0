import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type AddressInfo, type Server, type Socket } from "node:net";
import { FleetError } from "@muster/api/fleet";
import { formatAddress, isLoopback, parseAddress } from "@muster/api/server";
import { refuseExposure, type Security } from "./access/security.js";
import { terminateTls } from "./access/tls.js";
import { limits } from "./limits.js";

export interface Listener {
  /** With the actual port. */
  readonly address: string;
  /** Drops a connection, named as gRPC names its peer: `ADDRESS:PORT`. */
  cut(peer: string): void;
  /** Stops accepting, and cuts the connections that are still open after `graceMs`. */
  close(graceMs: number): Promise<void>;
}

const notThisMachine = "the address does not belong to this machine";

const reasons: Readonly<Record<string, string>> = {
  EADDRINUSE: "the port is already in use",
  EACCES: "permission denied",
  EADDRNOTAVAIL: notThisMachine,
  EAFNOSUPPORT: notThisMachine,
  ENOTFOUND: "the name does not resolve",
  EAI_AGAIN: "the name does not resolve",
};

/**
 * Listens on every address that this machine has for the host, or fails. grpc-js would settle for one of them,
 * leaving some clients with whoever holds the other, and would print its own errors.
 */
export async function listen(
  text: string,
  security: Security,
  protocol: "h2" | "http/1.1",
  accept: (socket: Socket) => void,
): Promise<Listener> {
  const { host, port: askedPort } = parseAddress(text);
  const servers: Server[] = [];
  const sockets = new Set<Socket>();
  let port = askedPort;

  const cutAll = (): void => sockets.forEach((socket) => socket.destroy());
  const tls = security.certificates && terminateTls(security.certificates, protocol, accept, cutAll);

  function onConnection(socket: Socket): void {
    if (sockets.size >= limits.connections) return void socket.destroy();
    sockets.add(socket.once("close", () => sockets.delete(socket)));
    (tls?.accept ?? accept)(socket);
  }

  function cut(peer: string): void {
    for (const socket of sockets) {
      if ([socket.remoteAddress, socket.remotePort].join(":") === peer) socket.destroy();
    }
  }

  async function close(graceMs: number): Promise<void> {
    tls?.close();
    const grace = setTimeout(cutAll, graceMs);
    await Promise.all(servers.map((server) => once(server.close(), "close")));
    clearTimeout(grace);
  }

  try {
    const resolved = await lookup(host, { all: true });
    if (!resolved.every(({ address }) => isLoopback(address))) refuseExposure(text, security);
    for (const ip of new Set(resolved.map(({ address }) => address))) {
      const server = createServer({ noDelay: true }, onConnection);
      try {
        await once(server.listen(port, ip), "listening");
      } catch (error) {
        // `localhost` names ::1 also where IPv6 is switched off.
        if (reasonFor(error) === notThisMachine) continue;
        throw error;
      }
      // A failed accept, as when file descriptors run out, costs only that client.
      servers.push(server.on("error", () => undefined));
      ({ port } = server.address() as AddressInfo);
    }
    if (servers.length === 0) throw new Error(notThisMachine);
  } catch (error) {
    await close(0);
    if (error instanceof FleetError) throw error;
    throw new FleetError("invalid-argument", `cannot listen on ${text}: ${reasonFor(error)}`, { cause: error });
  }
  return { address: formatAddress({ host, port }), cut, close };
}

function reasonFor(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return reasons[code] ?? message;
}
