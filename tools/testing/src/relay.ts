import { once } from "node:events";
import { connect, createServer } from "node:net";
import type { AddressInfo, Socket } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

export interface Slowness {
  /** Half of it is added in each direction. */
  readonly roundTripMs?: number;
  /** Delivers no more than this at a time. */
  readonly pieceBytes?: number;
  /** In each direction of each connection. */
  readonly bytesPerSecond?: number;
}

/** A network link that a test can break. */
export interface Relay {
  readonly port: number;
  /** The target, in the form in which it was given, with the relay's port. */
  readonly address: string;
  /** How many connections are open now. */
  readonly connections: number;
  /** The most bytes that were ever under way at once, in one direction of one connection. */
  readonly mostInFlight: number;
  /** Closes the connections that are open now. */
  reset(): void;
  /** Closes every connection, and each new one at once. */
  cut(): void;
  /** Keeps connections open and accepts new ones, but lets nothing through, not even a close. */
  stall(): void;
  /** Silences the open connections for good, as a firewall does that has forgotten them. New ones work. */
  strand(): void;
  /** Holds until it is called again. `{}` is full speed. */
  slow(slowness: Slowness): void;
  /** Ends a cut or a stall. What a stall held back is delivered. */
  resume(): void;
  stop(): Promise<void>;
}

/** What a link with a delay holds before it holds back the sender. */
const capacityBytes = 16 << 20;

/** Relays TCP on loopback to `target`, which is `127.0.0.1:PORT` or a URL such as a control plane's `server`. */
export async function startRelay(target: string): Promise<Relay> {
  const [, scheme = "", targetPort] = /^(\w+:\/\/)?(?:127\.0\.0\.1|localhost):(\d+)$/.exec(target) ?? [];
  if (!targetPort) throw new Error(`A relay's target is a port on 127.0.0.1, not ${target}.`);
  const clients = new Set<Socket>();
  const sockets = new Set<Socket>();
  const stranded = new WeakSet<Socket>();
  const heldBack: (() => void)[] = [];
  let state: "open" | "cut" | "stalled" = "open";
  let slowness: Slowness = {};
  let mostInFlight = 0;

  function enter(next: "open" | "cut"): void {
    state = next;
    for (const release of heldBack.splice(0)) release();
  }

  async function write(to: Socket, chunk: Buffer): Promise<void> {
    const { bytesPerSecond, pieceBytes = bytesPerSecond ? Math.ceil(bytesPerSecond / 20) : chunk.length } = slowness;
    for (let at = 0; at < chunk.length && to.writable; at += pieceBytes) {
      await new Promise((resolve) => to.write(chunk.subarray(at, at + pieceBytes), resolve));
      if (bytesPerSecond) await sleep((1000 * Math.min(pieceBytes, chunk.length - at)) / bytesPerSecond);
      else if (pieceBytes < chunk.length) await nextTurn();
    }
  }

  function forward(from: Socket, to: Socket): void {
    let queue = Promise.resolve();
    let inFlight = 0;

    function pass(deliver: () => unknown, bytes = 0): void {
      const due = performance.now() + (slowness.roundTripMs ?? 0) / 2;
      inFlight += bytes;
      mostInFlight = Math.max(mostInFlight, inFlight);
      if (inFlight > (slowness.roundTripMs ? capacityBytes : 0)) from.pause();
      queue = queue.then(async () => {
        const early = due - performance.now();
        if (early > 0) await sleep(early);
        while (state === "stalled") await new Promise<void>((release) => heldBack.push(release));
        if (!stranded.has(from)) await deliver();
        inFlight -= bytes;
        from.resume();
      });
    }

    sockets.add(from);
    from.on("data", (chunk) => pass(() => write(to, chunk), chunk.length));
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

  function reset(): void {
    for (const socket of sockets) socket.destroy();
  }

  function cut(): void {
    reset();
    enter("cut");
  }

  return {
    port,
    address: `${scheme}127.0.0.1:${port}`,
    get connections() {
      return clients.size;
    },
    get mostInFlight() {
      return mostInFlight;
    },
    reset,
    cut,
    stall() {
      state = "stalled";
    },
    strand() {
      for (const socket of sockets) stranded.add(socket);
    },
    slow(next) {
      slowness = next;
    },
    resume: () => enter("open"),
    async stop() {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
