import type { Fleet } from "@muster/api/fleet";
import type { HttpRoutes, Logger, Serving } from "@muster/query";
import { InvalidArgumentError, Option } from "commander";
import type { Command } from "commander";
import { describeFailure } from "./exit.js";
import { withHub } from "./hub.js";
import type { HubOptions } from "./hub.js";
import { collect, durationMs } from "./options.js";

export interface ServingOptions extends HubOptions {
  readonly listen: string;
  readonly http?: string;
  readonly insecure?: boolean;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
  readonly clientCa?: string;
  readonly tokenAuth?: boolean;
  readonly tokenAudience?: readonly string[];
  readonly authorization?: "hub" | "none";
  readonly accessCache: number;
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

const defaultHttp = "127.0.0.1:9464";

/** Adds the hub's flags too. */
export function withServing(command: Command): Command {
  command
    .optionsGroup("Serving:")
    .option("--listen <host:port>", "where to serve gRPC; port 0 takes any", "127.0.0.1:50051")
    .option(
      "--http <host:port>",
      `where to serve the fleet page, /healthz, /readyz and /metrics (default: "${defaultHttp}")`,
    )
    .option("--insecure", "allow listening beyond loopback without authentication")
    .option("--tls-cert <file>", "serve both over TLS; the files are reloaded when they change")
    .option("--tls-key <file>", "that certificate's key")
    .option("--client-ca <file>", "accept client certificates from this authority: CN is the user, O the groups")
    .option("--token-auth", "accept bearer tokens, checked by TokenReview on the hub")
    .addOption(
      new Option("--token-audience <name>", "only tokens issued for this (repeatable; implies --token-auth)")
        .argParser(collect)
        .implies({ tokenAuth: true }),
    )
    .addOption(
      new Option(
        "--authorization <mode>",
        "what callers see: what the hub's RBAC allows (the default), or all",
      ).choices(["hub", "none"]),
    )
    .addOption(
      new Option("--access-cache <duration>", "how long the hub's answers hold")
        .argParser(cacheDuration)
        .default(10_000, "10s"),
    );
  return withHub(command);
}

function cacheDuration(text: string): number {
  const ms = durationMs(text);
  if (ms >= 100 && ms <= 600_000) return ms;
  throw new InvalidArgumentError("It must be from 100ms to 10m.");
}

/** Serves the fleet over gRPC and HTTP. `metrics` gives Prometheus's text. If it fails, nothing is left listening. */
export async function startServing(
  fleet: Fleet,
  options: ServingOptions,
  logger: Logger,
  metrics: () => Promise<string>,
): Promise<Servers> {
  const [{ pageRoutes, serve, serveHttp }, { openSecurity }] = await Promise.all([
    import("@muster/query"),
    import("./security.js"),
  ]);
  const security = await openSecurity(options, logger);
  let grpc: Serving | undefined;
  let http: Serving | undefined;

  async function close(): Promise<void> {
    await Promise.all([grpc?.close(), http?.close()]);
    security.close();
  }

  function withoutHttp(error: unknown): undefined {
    if (options.http !== undefined) throw error;
    // Whoever moves a second server's --listen should not have to move what they never asked for.
    logger.warn({ detail: describeFailure(error).message }, "not serving HTTP; choose an address with --http");
  }

  const routes: HttpRoutes = {
    async metrics(_request, response) {
      const text = await metrics();
      response.writeHead(200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" }).end(text);
    },
  };

  try {
    grpc = await serve(fleet, { listen: options.listen, security, logger });
    const page = pageRoutes(new URL("page/", import.meta.url));
    http = await serveHttp(fleet, { ...routes, ...page, listen: options.http ?? defaultHttp, security, logger }).catch(
      withoutHttp,
    );
    const scheme = security.certificates ? "https" : "http";
    return { grpc: grpc.address, http: http?.address, page: http && `${scheme}://${http.address}/`, close };
  } catch (error) {
    await close();
    throw error;
  }
}
