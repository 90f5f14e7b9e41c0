// Stands before an API server and can keep its watch events back, while reads still pass.
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { createServer, request } from "node:https";
import type { AddressInfo } from "node:net";
import type { ControlPlane } from "@muster/testing";

export interface FrontEnd {
  readonly server: string;
  /** Each with its `performance.now()`. */
  readonly requests: readonly { readonly url: string; readonly at: number }[];
  /** Answers the next request whose URL holds the text with a 429, and gives the moment of that. */
  throttleOnce(text: string, retryAfterSeconds: number): Promise<number>;
  holdWatches(): void;
  /** Delivers what was held. */
  releaseWatches(): void;
  stop(): Promise<void>;
}

export async function startFrontEnd(plane: ControlPlane): Promise<FrontEnd> {
  const watches = new Set<IncomingMessage>();
  let held = false;
  const requests: { url: string; at: number }[] = [];
  let throttle: { text: string; retryAfterSeconds: number; done: (at: number) => void } | undefined;
  const server = createServer(await plane.issueCertificate("front-end"), (incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    requests.push({ url, at: performance.now() });
    if (throttle && url.includes(throttle.text)) {
      outgoing.writeHead(429, { "retry-after": throttle.retryAfterSeconds }).end("Too many requests");
      throttle.done(performance.now());
      throttle = undefined;
      return;
    }
    const forwarded = request(plane.server + url, { method, headers, ca: plane.ca, agent: false }, (answer) => {
      outgoing.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      answer.on("data", (chunk) => outgoing.write(chunk)).on("close", () => outgoing.end());
      if (!new URL(url, plane.server).searchParams.has("watch")) return;
      watches.add(answer.on("close", () => watches.delete(answer)));
      if (held) answer.pause();
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
    outgoing.on("close", () => forwarded.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    server: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    throttleOnce: (text, retryAfterSeconds) => new Promise((done) => (throttle = { text, retryAfterSeconds, done })),
    holdWatches() {
      held = true;
      for (const watch of watches) watch.pause();
    },
    releaseWatches() {
      held = false;
      for (const watch of watches) watch.resume();
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
