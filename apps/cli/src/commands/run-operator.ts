import { once } from "node:events";
import type { ClusterInfo, Fleet } from "@muster/api/fleet";
import { createLogger, createOperator, startTelemetry } from "@muster/operator";
import type { LogLevel } from "@muster/operator";
import { isLoopback, serve, serveHttp } from "@muster/query";
import type { Serving } from "@muster/query";
import { describeFailure, usageError } from "../exit.js";
import type { OriginOptions } from "../options.js";
import { clusterSpecs } from "../sources.js";
import { giveTour } from "./tour.js";

export interface OperatorOptions extends OriginOptions {
  readonly listen: string;
  readonly http: string;
  readonly insecure?: boolean;
  readonly workers: number;
  readonly logLevel: LogLevel;
  readonly tour?: boolean;
}

/** Runs until SIGTERM or SIGINT. `given` tells an option that was typed from one that has its default. */
export async function runOperator(
  options: OperatorOptions,
  given: (option: keyof OperatorOptions) => boolean,
): Promise<void> {
  const stopSignal = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  for (const address of options.insecure ? [] : [options.listen, options.http]) {
    if (!(await isLoopback(address)))
      throw usageError(`anyone who can reach ${address} could read the whole fleet; add --insecure if that is meant`);
  }
  const namesSource = (options.filename ?? options.kubeconfig ?? options.context ?? options.allContexts) !== undefined;
  const clusters = await clusterSpecs(options.tour && !namesSource ? { ...options, example: true } : options);

  const logLevel = options.tour && !given("logLevel") ? "error" : options.logLevel;
  const logger = createLogger(logLevel);
  const telemetry = await startTelemetry();
  const operator = createOperator({
    clusters,
    logger,
    logLevel,
    workers: options.workers,
    workerFile: new URL("worker.js", import.meta.url),
  });
  const { fleet } = operator;
  const servers: Serving[] = [];

  async function serveProbes(on: Fleet): Promise<Serving | undefined> {
    try {
      return await serveHttp(on, options.http);
    } catch (error) {
      if (given("http")) throw error;
      // Whoever moves a second operator's --listen should not have to move what they never asked for.
      logger.warn({ detail: describeFailure(error).message }, "not serving HTTP; choose an address with --http");
      return undefined;
    }
  }

  async function start(): Promise<void> {
    const grpc = await serve(fleet, { listen: options.listen, logger });
    servers.push(grpc);
    const http = await serveProbes(fleet);
    if (http) servers.push(http);
    await operator.start();
    logger.info({ grpc: grpc.address, http: http?.address, clusters: clusters.length }, "listening");
    warnOfStrays(options, await fleet.listClusters(), logger);
    if (options.tour) await giveTour(fleet, grpc.address);
  }

  try {
    await Promise.race([start().then(() => stopSignal), stopSignal]);
    logger.info({}, "stopping");
  } finally {
    await Promise.all(servers.map((server) => server.close()));
    await Promise.all([operator.stop(), telemetry.stop()]);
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
