import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { TLSSocket, type PeerCertificate } from "node:tls";
import { FleetError, type Fleet, type FleetErrorCode } from "@muster/api/fleet";
import { isLoopback } from "@muster/api/server";
import { createAdmit } from "./access/security.js";
import { limits } from "./limits.js";
import { listen } from "./listen.js";
import type { ServeOptions, Serving } from "./serve.js";

export interface Visit {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly url: URL;
  /** As the caller may see it. */
  readonly fleet: Fleet;
  /** The caller's name. Absent where nobody is asked. */
  readonly user?: string | undefined;
  /** Aborted when the response ends or the caller leaves. */
  readonly signal: AbortSignal;
}

/** Writes the response. A `FleetError` that it throws before doing so becomes the matching HTTP status. */
export type Route = (visit: Visit) => Promise<void> | void;

type OpenRoute = (request: IncomingMessage, response: ServerResponse) => Promise<void> | void;

export interface HttpRoutes {
  /** By exact path. They are authenticated as gRPC calls are. */
  readonly routes?: Readonly<Record<string, Route>>;
  /** By exact path. They hold no data and are open to anyone, since a browser needs them to ask for a token. */
  readonly assets?: Readonly<Record<string, OpenRoute>>;
  /** Answers `/metrics`, to anyone. */
  readonly metrics?: OpenRoute;
}

const httpStatuses: Readonly<Record<FleetErrorCode, number>> = {
  "invalid-argument": 400,
  unauthenticated: 401,
  "permission-denied": 403,
  "not-found": 404,
  ambiguous: 409,
  "resource-exhausted": 429,
  cancelled: 499,
  internal: 500,
  unavailable: 503,
  "deadline-exceeded": 504,
};

/**
 * Serves `/healthz`, `/readyz` and the given routes. Ready means that every cluster has had its first try at listing:
 * one that is cut off must not take the answers for all the others out of service.
 */
export async function serveHttp(fleet: Fleet, options: ServeOptions & HttpRoutes): Promise<Serving> {
  const { security = {}, metrics, logger } = options;
  const routes = new Map(Object.entries(options.routes ?? {}));
  const assets = new Map(Object.entries(options.assets ?? {}));
  const admit = createAdmit(security, fleet, options.extend);
  let wasReady = false;

  async function isReady(): Promise<boolean> {
    const clusters = wasReady ? [] : await fleet.listClusters().catch(() => undefined);
    return (wasReady ||= clusters?.every(({ state }) => state !== "syncing") ?? false);
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = URL.parse(`http://${request.headers.host ?? "localhost"}${request.url ?? ""}`);
    if (!url) throw new FleetError("invalid-argument", "bad request");
    if (url.pathname === "/readyz" && !(await isReady())) throw new FleetError("unavailable", "clusters are syncing");
    if (url.pathname === "/healthz" || url.pathname === "/readyz") {
      reply(response, 200, "ok");
      return;
    }

    // Else any web site could read the fleet through its visitor's browser, by pointing its own name at 127.0.0.1.
    if (!security.guard && !security.insecure && !isLoopback(url.hostname.replace(/^\[|\]$/g, ""))) {
      throw new FleetError("permission-denied", "without authentication, this is served only as localhost");
    }
    if (url.pathname === "/metrics" && metrics) return metrics(request, response);
    if (request.method !== "GET" && request.method !== "HEAD") {
      reply(response.setHeader("allow", "GET, HEAD"), 405, "everything here is read-only");
      return;
    }
    const asset = assets.get(url.pathname);
    if (asset) return asset(request, response);
    const route = routes.get(url.pathname);
    if (!route) throw new FleetError("not-found", "not found");
    const left = new AbortController();
    response.once("close", () => left.abort());
    const credentials = { authorization: request.headers.authorization, certificate: certificateOf(request) };
    const admission = await admit(credentials);
    const user = admission.identity?.user;
    return route({ request, response, url, fleet: admission.fleet, user, signal: left.signal });
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((thrown: unknown) => {
      const { code, message, cause } = FleetError.from(thrown);
      if (code === "internal") logger?.error({ err: cause ?? thrown }, "request failed");
      if (response.headersSent) return void response.destroy();
      if (code === "unauthenticated" && security.guard?.takesTokens) response.setHeader("www-authenticate", "Bearer");
      reply(response, httpStatuses[code], message);
    });
  });
  // Node times out slow requests only on a server that listens itself.
  server.setTimeout(limits.httpIdleMs);
  const listener = await listen(options.listen, security, "http/1.1", (socket) => server.emit("connection", socket));
  return { address: listener.address, close: () => listener.close(0) };
}

function certificateOf({ socket }: IncomingMessage): PeerCertificate | undefined {
  return socket instanceof TLSSocket && socket.authorized && socket.getPeerX509Certificate()
    ? socket.getPeerCertificate()
    : undefined;
}

function reply(response: ServerResponse, status: number, text: string): void {
  const headers = { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" };
  response.writeHead(status, headers).end(`${text}\n`);
}
