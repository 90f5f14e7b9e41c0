import { once } from "node:events";
import type { ClusterInfo } from "@muster/api/fleet";
import { followDestinations } from "@muster/fleet/releases";
import { createLogger, createOperator, startTelemetry } from "@muster/operator";
import type { LogLevel, ReplicaOptions } from "@muster/operator";
import { startServers } from "@muster/query/servers";
import type { Servers } from "@muster/query/servers";
import { alertSettings, linkable } from "../alert-flags.js";
import type { AlertFlags } from "../alert-flags.js";
import type { OriginOptions } from "../options.js";
import type { ReplicaFlags } from "../replica-flags.js";
import { serverOptions } from "../serving.js";
import type { ServingOptions } from "../serving.js";
import { followClusterSpecs, namesSource } from "../sources.js";
import { giveTour } from "./tour.js";

export interface OperatorOptions extends OriginOptions, ServingOptions, ReplicaFlags, AlertFlags {
  readonly workers: number;
  readonly workerHeap?: number;
  readonly logLevel: LogLevel;
  readonly tour?: boolean;
}

/** Runs until SIGTERM or SIGINT. `given` tells an option that was typed from one that has its default. */
export async function runOperator(
  options: OperatorOptions,
  given: (option: keyof OperatorOptions) => boolean,
): Promise<void> {
  const alerts = alertSettings(options);
  const stopSignal = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  const origins = options.tour && !namesSource(options) ? { ...options, example: true } : options;
  const following = new AbortController();

  const logLevel = options.tour && !given("logLevel") ? "error" : options.logLevel;
  const logger = createLogger(logLevel);
  const telemetry = await startTelemetry(logger);
  const operator = createOperator({
    clusters: [],
    logger,
    logLevel,
    controllers: options.configuration?.controllers,
    workloadMetrics: options.configuration?.metrics?.workloads,
    workers: options.workers,
    heapMiB: options.workerHeap,
    workerFile: new URL("worker.mjs", import.meta.url),
  });
  const { fleet } = operator;
  let servers: Servers | undefined;
  let replica: ReplicaOptions | undefined;

  async function start(): Promise<void> {
    await followClusterSpecs(origins, (specs) => operator.setClusters(specs), logger, following.signal);
    following.signal.throwIfAborted();
    servers = await startServers(fleet, {
      ...serverOptions(options),
      extend: followDestinations,
      logger,
      metrics: () => operator.metrics(),
    });
    if (options.leaseNamespace !== undefined) {
      replica = await (await import("../replica.js")).replicaOptions(options, options.leaseNamespace, servers.grpc);
    }
    await (replica ? operator.startReplica(replica) : operator.start());
    if (alerts) await operator.startAlerts({ ...alerts, pageUrl: alerts.pageUrl ?? linkable(servers.page) });
    const clusters = await fleet.listClusters();
    logger.info({ grpc: servers.grpc, http: servers.http, clusters: clusters.length }, "listening");
    warnOfStrays(options, clusters, logger);
    if (options.tour) await giveTour(fleet, servers);
  }

  try {
    await Promise.race([start().then(() => stopSignal), stopSignal]);
    logger.info({}, "stopping");
  } finally {
    following.abort();
    await servers?.close();
    await Promise.all([operator.stop(), telemetry.stop()]);
    replica?.hub.close();
  }
}

/** A misspelt name would leave that cluster with the top-level settings. */
function warnOfStrays(
  { configuration }: OperatorOptions,
  clusters: readonly ClusterInfo[],
  logger: ReturnType<typeof createLogger>,
): void {
  const known = new Set(clusters.map(({ name }) => name));
  for (const cluster of Object.keys(configuration?.clusters ?? {})) {
    if (!known.has(cluster)) logger.warn({ cluster }, "the configuration names a cluster that is not in the fleet");
  }
}
