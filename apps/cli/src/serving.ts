import type { Fleet } from "@muster/api/fleet";
import type { Logger, Serving } from "@muster/query";
import type { Command } from "commander";
import { describeFailure, usageError } from "./exit.js";

export interface ServingOptions {
  readonly listen: string;
  readonly http?: string;
  readonly insecure?: boolean;
}

export interface Servers {
  /** With the actual port. */
  readonly grpc: string;
  /** Absent if the default address was taken. */
  readonly http: string | undefined;
  close(): Promise<void>;
}

const defaultHttp = "127.0.0.1:9464";

export function withServing(command: Command): Command {
  return command
    .optionsGroup("Serving:")
    .option("--listen <host:port>", "where to serve gRPC; port 0 takes any", "127.0.0.1:50051")
    .option("--http <host:port>", `where to serve /healthz and /readyz (default: "${defaultHttp}")`)
    .option("--insecure", "allow listening beyond loopback without authentication");
}

/** Serves the fleet over gRPC and HTTP. If it fails, nothing is left listening. */
export async function startServing(fleet: Fleet, options: ServingOptions, logger: Logger): Promise<Servers> {
  const { isLoopback, serve, serveHttp } = await import("@muster/query");
  for (const address of options.insecure ? [] : [options.listen, options.http ?? defaultHttp]) {
    if (!(await isLoopback(address)))
      throw usageError(`anyone who can reach ${address} could read the whole fleet; add --insecure if that is meant`);
  }

  const grpc = await serve(fleet, { listen: options.listen, logger });
  let http: Serving | undefined;
  try {
    http = await serveHttp(fleet, options.http ?? defaultHttp);
  } catch (error) {
    if (options.http !== undefined) {
      await grpc.close();
      throw error;
    }
    // Whoever moves a second server's --listen should not have to move what they never asked for.
    logger.warn({ detail: describeFailure(error).message }, "not serving HTTP; choose an address with --http");
  }
  return {
    grpc: grpc.address,
    http: http?.address,
    async close() {
      await Promise.all([grpc.close(), http?.close()]);
    },
  };
}
