import type { Socket } from "node:net";
import { TLSSocket } from "node:tls";
import type { ClusterAccess } from "../auth/access.js";
import { describe } from "../errors.js";
import { SourceError } from "../source.js";
import type { Timings } from "../timings.js";
import { deadline, unlessAborted, within } from "../waiting.js";
import { dial } from "./dial.js";
import { openHttp1 } from "./http1.js";
import { openHttp2 } from "./http2.js";
import type { HttpRequest, HttpResponse, KeyPair, Link } from "./link.js";

export type Transport = (
  request: HttpRequest,
  keyPair: KeyPair | undefined,
  signal: AbortSignal,
) => Promise<HttpResponse>;

/** Sends each request on the first connection that has room, and opens another only when none has. */
export function createTransport(access: ClusterAccess, timings: Timings, closed: AbortSignal): Transport {
  const { server, proxyUrl } = access;
  /** With the client certificate that each was opened with. */
  const links = new Map<Link, string | undefined>();
  const onGone = (link: Link): void => void links.delete(link);
  let opening: Promise<void> | undefined;
  let reopenAt = 0;
  closed.addEventListener("abort", () => links.forEach((_, link) => link.destroy()));

  async function establish<T>(
    keyPair: KeyPair | undefined,
    protocols: readonly string[],
    finish: (socket: Socket) => T | Promise<T>,
  ): Promise<T> {
    try {
      return await within([closed], async (scope) => {
        const limit = deadline(timings.connect, () =>
          scope.abort(new Error(`no answer within ${timings.connect / 1000} s`)),
        );
        try {
          return await finish(await dial(access, { keyPair, protocols, signal: scope.signal }));
        } catch (error) {
          scope.abort(error);
          throw error;
        } finally {
          limit.clear();
        }
      });
    } catch (error) {
      // The cause is not kept: a SOCKS error carries the proxy's password.
      const via = proxyUrl ? ` through the proxy ${new URL(proxyUrl).host}` : "";
      throw new SourceError("unreachable", `cannot connect to ${server}${via}: ${describe(error)}`);
    }
  }

  function openLink(keyPair: KeyPair | undefined): Promise<void> {
    return establish(keyPair, ["h2", "http/1.1"], async (socket) => {
      let link: Link;
      if (socket instanceof TLSSocket && socket.alpnProtocol === "h2") {
        link = await openHttp2(socket, { server, silenceMs: timings.silence, onGone });
      } else {
        socket.destroy();
        const dialHttp1 = (): Promise<Socket> => establish(keyPair, ["http/1.1"], (opened) => opened);
        link = openHttp1(dialHttp1, {
          server,
          idleMs: 1.5 * timings.heartbeat,
          patienceMs: 2 * timings.heartbeat,
          onGone,
        });
      }
      if (!link.hasRoom()) throw new Error("it accepts no requests");
      links.set(link, keyPair?.cert);
    });
  }

  /** All who wait share one attempt, and for a moment its failure, so that a dead server is not dialled once per kind. */
  function open(keyPair: KeyPair | undefined): Promise<void> {
    if (opening && performance.now() < reopenAt) return opening;
    reopenAt = Infinity;
    opening = openLink(keyPair).then(
      () => void (reopenAt = 0),
      (error: unknown) => {
        reopenAt = performance.now() + timings.retry;
        throw error;
      },
    );
    return opening;
  }

  let latest: KeyPair | undefined;
  return async (request, keyPair, signal) => {
    latest = keyPair;
    for (;;) {
      signal.throwIfAborted();
      for (const [link, cert] of links) {
        if (cert !== latest?.cert) link.retire();
        else if (link.hasRoom()) return unlessAborted(link.send(request, signal), signal);
      }
      await unlessAborted(open(latest), signal);
    }
  };
}
