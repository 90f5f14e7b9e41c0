import { Agent, request, type ClientRequest, type IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { InterruptedError } from "../errors.js";
import { SourceError } from "../source.js";
import { deadline } from "../waiting.js";
import { readBody } from "./body.js";
import type { HttpResponse, Link } from "./link.js";

interface Http1Options {
  readonly server: string;
  /** How long an unused connection is kept. Nothing would tell if it died meanwhile. */
  readonly idleMs: number;
  /** A connection that has worked before is suspect when it leaves a request unanswered for this long. */
  readonly patienceMs: number;
  readonly onGone: (link: Link) => void;
}

export function openHttp1(dial: () => Promise<Socket>, options: Http1Options): Link {
  const { server, idleMs, patienceMs, onGone } = options;
  const watches = new Set<Socket>();
  let retired = false;
  let active = 0;
  const agent = new Agent({ keepAlive: true, timeout: idleMs });
  agent.createConnection = (_options, done?: (error: Error | null, socket: Socket) => void) => {
    dial().then(
      (socket) => done?.(null, socket),
      (error: unknown) => {
        // Whatever answers next may speak HTTP/2.
        link.retire();
        done?.(error as Error, undefined as never);
      },
    );
    return undefined;
  };

  function readerOf(response: IncomingMessage): HttpResponse["read"] {
    return (take) => readBody(response, take, (cause) => cause && new InterruptedError(server, cause));
  }

  /**
   * Connections tend to die together, and a watch cannot be pinged: if one may be dead, the watches move to new ones.
   * The heartbeat alone would not tell, since it too gets a new one once another request has taken the dead one.
   */
  function suspectUnlessAnswered(outgoing: ClientRequest): void {
    const patience = deadline(patienceMs, suspect);
    function acquit(): void {
      patience.clear();
      outgoing.off("close", suspect);
    }
    function suspect(): void {
      acquit();
      for (const socket of [...watches, ...Object.values(agent.freeSockets).flat()]) socket?.destroy();
    }
    outgoing.once("response", acquit).once("close", suspect);
  }

  const link: Link = {
    hasRoom: () => !retired,
    send: ({ method, path, headers, body, endless, beforeSending }, signal) =>
      new Promise<HttpResponse>((resolve, reject) => {
        const host = new URL(server).host;
        const outgoing = request({ agent, method, path, headers: { ...headers, host }, signal });
        active++;
        let refusal: unknown;
        outgoing.once("socket", () => {
          try {
            beforeSending?.();
            if (outgoing.reusedSocket) suspectUnlessAnswered(outgoing);
          } catch (error) {
            refusal = error;
            outgoing.destroy(error as Error);
          }
        });
        outgoing.once("response", (response) => {
          const { socket } = response;
          if (endless) {
            watches.add(socket);
            outgoing.once("close", () => watches.delete(socket));
          }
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
      agent.destroy();
      onGone(link);
    },
  };
  return link;
}
