import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { BlockList, createServer, type AddressInfo, type Server, type Socket } from "node:net";
import { FleetError } from "@muster/api/fleet";
import { formatAddress, parseAddress } from "@muster/api/server";

export interface Listener {
  /** With the actual port. */
  readonly address: string;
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
export async function listen(text: string, accept: (socket: Socket) => void): Promise<Listener> {
  const { host, port: askedPort } = parseAddress(text);
  const servers: Server[] = [];
  const sockets = new Set<Socket>();
  let port = askedPort;

  function onConnection(socket: Socket): void {
    sockets.add(socket.once("close", () => sockets.delete(socket)));
    accept(socket);
  }

  async function close(graceMs: number): Promise<void> {
    const cut = setTimeout(() => sockets.forEach((socket) => socket.destroy()), graceMs);
    await Promise.all(servers.map((server) => once(server.close(), "close")));
    clearTimeout(cut);
  }

  try {
    const resolved = await lookup(host, { all: true });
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
    throw new FleetError("invalid-argument", `cannot listen on ${text}: ${reasonFor(error)}`, { cause: error });
  }
  return { address: formatAddress({ host, port }), close };
}

const loopback = new BlockList();
loopback.addSubnet("127.0.0.0", 8);
loopback.addAddress("::1", "ipv6");

/** Whether only this machine could connect. A name that does not resolve is left for `listen` to complain of. */
export async function isLoopback(text: string): Promise<boolean> {
  const resolved = await lookup(parseAddress(text).host, { all: true }).catch(() => []);
  return resolved.every(({ address, family }) => loopback.check(address, family === 6 ? "ipv6" : "ipv4"));
}

function reasonFor(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return reasons[code] ?? message;
}
