import { Agent, request, type IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { InterruptedError } from "../errors.js";
import { SourceError } from "../source.js";
import { deadline, type Deadline } from "../waiting.js";
import { readBody } from "./body.js";
import type { HttpResponse, Link } from "./link.js";

interface Http1Options {
  readonly server: string;
  /** How long an unused connection is kept. Nothing would tell if it died meanwhile. */
  readonly idleMs: number;
  /** A watch that has had no sign of life for this long is interrupted, to be resumed on a new connection. */
  readonly patienceMs: number;
  readonly onGone: (link: Link) => void;
}

/**
 * A watch cannot be pinged, but connections tend to die together. So besides its own bytes, an answer on a connection
 * older than the watch is a sign of life. A younger one proves nothing: it may have been opened after the others died.
 */
export function openHttp1(dial: () => Promise<Socket>, options: Http1Options): Link {
  const { server, idleMs, patienceMs, onGone } = options;
  /** With the time at which each was asked for. */
  const watches = new Map<Deadline, number>();
  const openedAt = new WeakMap<Socket, number>();
  let retired = false;
  let active = 0;
  const pool = dialling(new Agent({ keepAlive: true, timeout: idleMs }));
  // Apart, or a watch would take the very connection whose answers show it to be alive.
  const unpooled = dialling(new Agent());

  function dialling(agent: Agent): Agent {
    agent.createConnection = (_options, done?: (error: Error | null, socket: Socket) => void) => {
      dial().then(
        (socket) => {
          openedAt.set(socket, performance.now());
          done?.(null, socket);
        },
        (error: unknown) => {
          // Whatever answers next may speak HTTP/2.
          link.retire();
          done?.(error as Error, undefined as never);
        },
      );
      return undefined;
    };
    return agent;
  }

  function keepWatchesYoungerThan(socket: Socket): void {
    const opened = openedAt.get(socket) ?? Infinity;
    for (const [patience, askedAt] of watches) if (opened <= askedAt) patience.restart();
  }

  function interruptWhenSilent(watch: IncomingMessage, askedAt: number): void {
    const { socket } = watch;
    const patience = deadline(patienceMs, () => watch.destroy(new Error("the watch gave no sign of life")));
    watches.set(patience, askedAt);
    socket.on("data", () => patience.restart());
    socket.once("close", () => {
      patience.clear();
      watches.delete(patience);
    });
  }

  function readerOf(response: IncomingMessage): HttpResponse["read"] {
    return (take) => readBody(response, take, (cause) => cause && new InterruptedError(server, cause));
  }

  const link: Link = {
    hasRoom: () => !retired,
    send: ({ method, path, headers, body, endless, beforeSending }, signal) =>
      new Promise<HttpResponse>((resolve, reject) => {
        const host = new URL(server).host;
        const askedAt = performance.now();
        const agent = endless ? unpooled : pool;
        const outgoing = request({ agent, method, path, headers: { ...headers, host }, signal });
        active++;
        let refusal: unknown;
        outgoing.once("socket", () => {
          try {
            beforeSending?.();
          } catch (error) {
            refusal = error;
            outgoing.destroy(error as Error);
          }
        });
        outgoing.once("response", (response) => {
          if (endless) interruptWhenSilent(response, askedAt);
          else keepWatchesYoungerThan(response.socket);
          resolve({ status: response.statusCode ?? 0, headers: response.headers, read: readerOf(response) });
        });
        outgoing.on("error", (error) =>
          reject(error instanceof SourceError || error === refusal ? error : new InterruptedError(server, error)),
        );
        outgoing.once("close", () => {
          active--;
          if (retired) link.retire();
        });
        outgoing.end(body);
      }),
    retire() {
      retired = true;
      if (active === 0) link.destroy();
    },
    destroy() {
      retired = true;
      pool.destroy();
      unpooled.destroy();
      onGone(link);
    },
  };
  return link;
}
