import { createServer } from "node:http";
import type { Fleet } from "@muster/api/fleet";
import { listen } from "./listen.js";
import type { Serving } from "./serve.js";

/**
 * Serves `/healthz` and `/readyz`. Ready means that every cluster has had its first try at listing: one that is cut
 * off must not take the answers for all the others out of service.
 */
export async function serveHttp(fleet: Fleet, address: string): Promise<Serving> {
  let wasReady = false;

  async function answer(path: string): Promise<readonly [number, string]> {
    if (path === "/healthz") return [200, "ok"];
    if (path !== "/readyz") return [404, "not found"];
    wasReady ||= (await fleet.listClusters()).every(({ state }) => state !== "syncing");
    return wasReady ? [200, "ok"] : [503, "clusters are syncing"];
  }

  const server = createServer((request, response) => {
    void answer(request.url?.split("?", 1)[0] ?? "")
      .catch(() => [503, "unavailable"] as const)
      .then(([status, text]) => response.writeHead(status, { "content-type": "text/plain" }).end(`${text}\n`));
  });
  const listener = await listen(address, (socket) => server.emit("connection", socket));
  return { address: listener.address, close: () => listener.close(0) };
}
