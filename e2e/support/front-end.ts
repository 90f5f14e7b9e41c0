// Stands before an API server and can keep its watch events back, while reads still pass.
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { createServer, request } from "node:https";
import type { AddressInfo } from "node:net";
import type { ControlPlane } from "@muster/testing";

export interface FrontEnd {
  readonly server: string;
  holdWatches(): void;
  /** Delivers what was held. */
  releaseWatches(): void;
  stop(): Promise<void>;
}

export async function startFrontEnd(plane: ControlPlane): Promise<FrontEnd> {
  const watches = new Set<IncomingMessage>();
  let held = false;
  const server = createServer(await plane.issueCertificate("front-end"), (incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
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
