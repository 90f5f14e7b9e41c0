// `@muster/query/servers`: all that `muster operator` and `muster query` listen with.
import { FleetError } from "@muster/api/fleet";
import type { Fleet } from "@muster/api/fleet";
import type { LiveSource } from "@muster/kube";
import { openSecurity } from "./access/open-security.js";
import type { SecuritySettings } from "./access/open-security.js";
import type { Logger } from "./logger.js";
import type { Extend } from "./access/security.js";
import { serveHttp } from "./http.js";
import type { HttpRoutes } from "./http.js";
import { pageRoutes } from "./page/routes.js";
import { serve } from "./serve.js";
import type { Serving } from "./serve.js";
import { shareWatches } from "./watches/share.js";

export { followReplicas } from "./merged/leases.js";
export type { SecuritySettings };

export interface ServerOptions {
  readonly grpc: string;
  /** Unless it is required, an address that is taken costs only a warning. */
  readonly http: { readonly address: string; readonly required: boolean };
  readonly security: SecuritySettings;
  readonly extend?: Extend;
  /** Holds the built fleet page. */
  readonly pageFolder: URL;
  readonly connectToHub: () => Promise<LiveSource>;
  /** In Prometheus's text format. */
  readonly metrics: () => Promise<string>;
  readonly logger: Logger;
}

export interface Servers {
  /** With the actual port. */
  readonly grpc: string;
  /** Absent if the default address was taken. */
  readonly http: string | undefined;
  /** The fleet page's URL. */
  readonly page: string | undefined;
  close(): Promise<void>;
}

/** Serves the fleet over gRPC and HTTP. If it fails, nothing is left listening. */
export async function startServers(served: Fleet, options: ServerOptions): Promise<Servers> {
  const fleet = shareWatches(served);
  const { logger, extend } = options;
  const security = await openSecurity(options.security, options.connectToHub, logger);
  let grpc: Serving | undefined;
  let http: Serving | undefined;

  async function close(): Promise<void> {
    await Promise.all([grpc?.close(), http?.close()]);
    security.close();
  }

  function withoutHttp(error: unknown): undefined {
    if (options.http.required) throw error;
    // Whoever moves a second server's --listen should not have to move what they never asked for.
    logger.warn({ detail: FleetError.from(error).message }, "not serving HTTP; choose an address with --http");
  }

  const routes: HttpRoutes = {
    async metrics(_request, response) {
      const text = await options.metrics();
      response.writeHead(200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" }).end(text);
    },
  };

  try {
    grpc = await serve(fleet, { listen: options.grpc, security, extend, logger });
    const page = pageRoutes(options.pageFolder);
    http = await serveHttp(fleet, { ...routes, ...page, listen: options.http.address, security, extend, logger }).catch(
      withoutHttp,
    );
    const scheme = security.certificates ? "https" : "http";
    return { grpc: grpc.address, http: http?.address, page: http && `${scheme}://${http.address}/`, close };
  } catch (error) {
    await close();
    throw error;
  }
}
