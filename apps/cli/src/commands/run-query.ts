import { once } from "node:events";
import { connect as connectToMuster } from "@muster/api";
import type { Connection } from "@muster/api";
import { followDestinations } from "@muster/fleet/releases";
import { createLogger, queryMetrics, startTelemetry } from "@muster/operator";
import type { LogLevel } from "@muster/operator";
import { mergeFleets } from "@muster/query";
import { followReplicas, startServers } from "@muster/query/servers";
import type { Servers } from "@muster/query/servers";
import { compareFaults } from "@muster/readiness/rules";
import { connectOptions } from "../client-flags.js";
import type { ClientOptions } from "../client-flags.js";
import { connectToHub } from "../hub.js";
import type { LeaseOptions } from "../replica-flags.js";
import { serverOptions } from "../serving.js";
import type { ServingOptions } from "../serving.js";

export interface QueryServiceOptions extends ServingOptions, ClientOptions, Required<LeaseOptions> {
  readonly replicaTimeout: number;
  readonly logLevel: LogLevel;
}

/** Time for a Lease of the default duration to expire, and for its clusters to be listed again. */
const patienceMs = 30_000;

/** Runs until SIGTERM or SIGINT. */
export async function runQuery(options: QueryServiceOptions): Promise<void> {
  const stopSignal = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  const settings = { ...connectOptions(options), silenceTimeoutMs: options.replicaTimeout, reconnect: false };
  const dial = (address: string): Connection => connectToMuster(address, settings);
  // This connects to nothing. It shows a mistake in the credentials now, and not as every replica missing.
  dial("localhost:1").close();

  const hub = await connectToHub(options);
  const logger = createLogger(options.logLevel);
  const telemetry = await startTelemetry(logger);
  const merged = mergeFleets({ dial, patienceMs, compareCauses: compareFaults });
  const following = new AbortController();
  let servers: Servers | undefined;

  async function start(): Promise<void> {
    const group = { namespace: options.leaseNamespace, name: options.leaseGroup };
    const replicas = await followReplicas(hub, group, following.signal);
    const metrics = (): Promise<string> => queryMetrics(replicas.count);
    servers = await startServers(merged.fleet, {
      ...serverOptions(options),
      extend: followDestinations,
      logger,
      metrics,
    });
    replicas.feed(merged, logger);
    logger.info({ grpc: servers.grpc, http: servers.http }, "listening");
  }

  try {
    await Promise.race([start().then(() => stopSignal), stopSignal]);
    logger.info({}, "stopping");
  } finally {
    following.abort();
    await servers?.close();
    merged.close();
    hub.close();
    await telemetry.stop();
  }
}
