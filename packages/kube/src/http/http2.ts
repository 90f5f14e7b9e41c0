import { connect, constants, type ClientHttp2Session, type ClientHttp2Stream } from "node:http2";
import type { Socket } from "node:net";
import { InterruptedError, UnprocessedError } from "../errors.js";
import { SourceError } from "../source.js";
import { readBody } from "./body.js";
import type { HttpResponse, Link } from "./link.js";

const megabyte = 1 << 20;

interface Http2Options {
  readonly server: string;
  readonly silenceMs: number;
  readonly onGone: (link: Link) => void;
}

export async function openHttp2(socket: Socket, { server, silenceMs, onGone }: Http2Options): Promise<Link> {
  const session = connect(new URL(server).origin, {
    createConnection: () => socket,
    // The default windows of 64 KB allow one such piece per round trip.
    settings: { initialWindowSize: megabyte, enablePush: false },
    maxSessionMemory: 256,
  });
  await new Promise((resolve, reject) => {
    session.once("remoteSettings", resolve).on("error", reject);
    session.once("close", () => reject(new Error("the connection was closed")));
  });
  session.setLocalWindowSize(4 * megabyte);

  const streams = new Map<ClientHttp2Stream, { endless: boolean }>();
  let silence: SourceError | undefined;
  const failure = (cause?: unknown): SourceError => silence ?? new InterruptedError(server, cause);

  function readerOf(stream: ClientHttp2Stream): HttpResponse["read"] {
    // Node ends a stream that was cancelled, or whose connection went, as if it were complete.
    // After a GOAWAY it does not even give it a code: only the socket knows of a reset.
    return (take) =>
      readBody(stream, take, (error) => {
        const cause = error ?? socket.errored ?? undefined;
        return (cause ?? silence ?? stream.rstCode) ? failure(cause) : undefined;
      });
  }

  const link: Link = {
    hasRoom: () =>
      !session.closed && !session.destroyed && streams.size < (session.remoteSettings.maxConcurrentStreams ?? 100),
    send: ({ method, path, headers, body, endless = false, beforeSending }, signal) =>
      new Promise<HttpResponse>((resolve, reject) => {
        beforeSending?.();
        const endStream = body === undefined;
        const stream = session.request({ ...headers, ":method": method, ":path": path }, { signal, endStream });
        streams.set(stream, { endless });
        let answered = false;
        stream.once("response", (head) => {
          answered = true;
          resolve({ status: head[":status"] ?? 0, headers: head, read: readerOf(stream) });
        });
        const fail = (cause?: unknown): void => {
          if (answered) return;
          reject(stream.rstCode === constants.NGHTTP2_REFUSED_STREAM ? new UnprocessedError(server) : failure(cause));
        };
        stream.on("error", fail);
        stream.once("close", () => {
          streams.delete(stream);
          fail();
        });
        if (!endStream) stream.end(body);
      }),
    retire() {
      session.close();
      // A closing session cannot be pinged, so nothing would show that its watches are alive.
      for (const [stream, { endless }] of streams) if (endless) stream.close(constants.NGHTTP2_CANCEL);
    },
    destroy() {
      session.destroy();
      socket.destroy();
    },
  };
  session.once("goaway", () => setImmediate(() => link.retire()));
  session.once("close", () => onGone(link));
  whenSilent(session, socket, silenceMs, () => {
    silence = new SourceError("unreachable", `the connection to ${server} has been silent for ${silenceMs / 1000} s`);
    link.destroy();
    onGone(link);
  });
  return link;
}

/** Any byte is a sign of life, since on a slow link the answer to a ping may queue behind a list. */
function whenSilent(session: ClientHttp2Session, socket: Socket, silenceMs: number, giveUp: () => void): void {
  const [pingAt, giveUpAt] = [3, 5];
  let heard = socket.bytesRead;
  let quietTicks = 0;
  const timer = setInterval(() => {
    quietTicks = socket.bytesRead === heard ? quietTicks + 1 : 0;
    heard = socket.bytesRead;
    if (quietTicks === pingAt && !session.destroyed) session.ping(() => undefined);
    if (quietTicks === giveUpAt) giveUp();
  }, silenceMs / giveUpAt).unref();
  socket.once("close", () => clearInterval(timer));
}
