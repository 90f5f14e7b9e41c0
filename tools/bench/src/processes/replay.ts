// Asks a real API server each question once, and gives its very bytes to whoever asks again. Watches bring its bookmarks.
import { once } from "node:events";
import { connect, createSecureServer } from "node:http2";
import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerHttp2Stream } from "node:http2";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

interface Recording {
  readonly head: OutgoingHttpHeaders;
  readonly body: Buffer;
}

const [origin = "", ca, cert, key] = process.argv.slice(2);
const recordings = new Map<string, Promise<Recording>>();
const watches = new Map<string, Set<ServerHttp2Stream>>();
const podWatches = new Set<ServerHttp2Stream>();
let expired = 0;

async function record(headers: OutgoingHttpHeaders): Promise<Recording> {
  // Its own connection, since the server closes one that has been idle.
  const upstream = connect(origin, { ca });
  const stream = upstream.request(headers).once("close", () => upstream.close());
  const [head] = (await once(stream, "response")) as [IncomingHttpHeaders];
  return { head, body: await buffer(stream) };
}

/** One real watch for all who ask for the same. Nothing is written meanwhile, so its chunks are whole bookmarks. */
function watchersOf(headers: OutgoingHttpHeaders, path: string): Set<ServerHttp2Stream> {
  const known = watches.get(path);
  if (known) return known;
  const watchers = new Set<ServerHttp2Stream>();
  watches.set(path, watchers);
  connect(origin, { ca })
    .request({ accept: headers.accept, authorization: headers.authorization, ":path": path })
    .on("data", (chunk: Buffer) => watchers.forEach((watcher) => watcher.writable && watcher.write(chunk)));
  return watchers;
}

async function answer(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): Promise<void> {
  const { pathname, searchParams } = new URL(headers[":path"] ?? "", origin);
  // A watch of one second is a question like any other.
  if (searchParams.has("watch") && searchParams.get("timeoutSeconds") !== "1") {
    const ofPods = pathname.endsWith("/pods");
    if (ofPods && expired > 0) {
      expired--;
      stream.respond({ ":status": 410 }, { endStream: true });
      return;
    }
    stream.respond({ ":status": 200, "content-type": headers.accept?.split(",")[0] });
    searchParams.delete("timeoutSeconds");
    const watchers = watchersOf(headers, `${pathname}?${searchParams.toString()}`);
    watchers.add(stream.once("close", () => watchers.delete(stream)));
    if (ofPods) podWatches.add(stream.once("close", () => podWatches.delete(stream)));
    return;
  }
  const telling = [":path", "accept", "accept-encoding", "if-none-match", "authorization"];
  const question = Object.fromEntries(Object.entries(headers).filter(([name]) => telling.includes(name)));
  const id = JSON.stringify(question);
  const recording = recordings.get(id) ?? record(question);
  recordings.set(id, recording);
  const { head, body } = await recording;
  if (stream.destroyed) return;
  stream.respond(head, { endStream: body.length === 0 });
  if (body.length > 0) stream.end(body);
}

const server = createSecureServer({ cert, key, maxSessionMemory: 1024, settings: { maxConcurrentStreams: 100 } });
server.on("stream", (stream, headers) => {
  // A client may leave at any moment.
  stream.on("error", () => undefined);
  void answer(stream, headers);
});
const listening = once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");

process.on("message", (question) => {
  if (question === "address") {
    void listening.then(() => process.send?.({ address: `127.0.0.1:${(server.address() as AddressInfo).port}` }));
  }
  if (question === "podWatches") process.send?.({ podWatches: podWatches.size });
  if (question === "expire") {
    // As after a compaction: the watch ends and cannot be resumed, so its client must list again.
    expired += podWatches.size;
    for (const stream of podWatches) stream.end();
    podWatches.clear();
    process.send?.({ expire: true });
  }
});
