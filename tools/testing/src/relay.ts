import { once } from "node:events";
import { connect, createServer } from "node:net";
import type { AddressInfo, Socket } from "node:net";

/** A network link that a test can break. */
export interface Relay {
  readonly port: number;
  /** The target, in the form in which it was given, with the relay's port. */
  readonly address: string;
  /** How many connections are open now. */
  readonly connections: number;
  /** Closes every connection, and each new one at once. */
  cut(): void;
  /** Keeps connections open and accepts new ones, but lets nothing through, not even a close. */
  stall(): void;
  /** Ends a cut or a stall. What a stall held back is delivered. */
  resume(): void;
  stop(): Promise<void>;
}

/** Relays TCP on loopback to `target`, which is `127.0.0.1:PORT` or a URL such as a control plane's `server`. */
export async function startRelay(target: string): Promise<Relay> {
  const [, scheme = "", targetPort] = /^(\w+:\/\/)?(?:127\.0\.0\.1|localhost):(\d+)$/.exec(target) ?? [];
  if (!targetPort) throw new Error(`A relay's target is a port on 127.0.0.1, not ${target}.`);
  const clients = new Set<Socket>();
  const sockets = new Set<Socket>();
  let state: "open" | "cut" | "stalled" = "open";
  let heldBack: (() => void)[] = [];

  function pass(deliver: () => void): void {
    if (state === "stalled") heldBack.push(deliver);
    else deliver();
  }

  function forward(from: Socket, to: Socket): void {
    sockets.add(from);
    from.on("data", (chunk) => {
      from.pause();
      pass(() => to.write(chunk, () => from.resume()));
    });
    from.on("end", () => pass(() => to.end()));
    // An error is followed by `close`, which passes it on.
    from.on("error", () => undefined);
    from.on("close", () => {
      sockets.delete(from);
      clients.delete(from);
      pass(() => to.destroySoon());
    });
  }

  const options = { allowHalfOpen: true, noDelay: true };
  const server = createServer(options, (client) => {
    if (state === "cut") return void client.destroy();
    clients.add(client);
    const upstream = connect({ ...options, host: "127.0.0.1", port: Number(targetPort) });
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  function cut(): void {
    state = "cut";
    heldBack = [];
    for (const socket of sockets) socket.destroy();
  }

  return {
    port,
    address: `${scheme}127.0.0.1:${port}`,
    get connections() {
      return clients.size;
    },
    cut,
    stall() {
      state = "stalled";
    },
    resume() {
      state = "open";
      for (const deliver of heldBack.splice(0)) deliver();
    },
    async stop() {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
