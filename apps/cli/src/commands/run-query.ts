import { once } from "node:events";
import { connect as connectToMuster } from "@muster/api";
import type { Connection } from "@muster/api";
import { connect as connectToCluster } from "@muster/kube";
import { LeaseView } from "@muster/kube/leases";
import type { SeenLease } from "@muster/kube/leases";
import { createLogger, queryMetrics, startTelemetry } from "@muster/operator";
import type { LogLevel } from "@muster/operator";
import { mergeFleets } from "@muster/query";
import type { Logger, Merged } from "@muster/query";
import { compareFaults } from "@muster/readiness/rules";
import { connectOptions } from "../client-flags.js";
import type { ClientOptions } from "../client-flags.js";
import { hubAccess } from "../hub.js";
import type { LeaseOptions } from "../replica-flags.js";
import { startServing } from "../serving.js";
import type { Servers, ServingOptions } from "../serving.js";
import { version } from "../version.js";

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

  const hub = connectToCluster(await hubAccess(options), { version });
  const logger = createLogger(options.logLevel);
  const telemetry = await startTelemetry(logger);
  const merged = mergeFleets({ dial, patienceMs, compareCauses: compareFaults });
  const following = new AbortController();
  let servers: Servers | undefined;

  async function start(): Promise<void> {
    const view = new LeaseView(hub, { namespace: options.leaseNamespace, name: options.leaseGroup }, following.signal);
    await view.listed;
    servers = await startServing(merged.fleet, options, logger, () => queryMetrics(heldIn(view).length));
    followReplicas(view, merged, logger);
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

function heldIn({ leases }: LeaseView): SeenLease[] {
  return leases.filter(({ identity, state }) => identity !== "" && state !== "deleted");
}

/** While the hub is out of reach the last known replicas are asked, each of which says what it vouches for. */
function followReplicas(view: LeaseView, merged: Merged, logger: Logger): void {
  let logged: string | undefined;
  function update(): void {
    const held = heldIn(view);
    merged.setReplicas(
      held.map(({ name, identity, address, claims }) => ({ id: name, identity, address, clusters: claims })),
    );
    const replicas = held.map(({ identity }) => identity).sort();
    const news = view.trouble?.message ?? replicas.join();
    if (news === logged) return;
    logged = news;
    if (view.trouble) logger.warn({ detail: news }, "using the last known replicas");
    else logger.info({ replicas }, "replicas changed");
  }
  view.listeners.add(update);
  update();
}
