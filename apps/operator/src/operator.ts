import { setTimeout as sleep } from "node:timers/promises";
import type { Fleet } from "@muster/api/fleet";
import type { Logger } from "@muster/engine";
import { ClusterRegistry, createFleet, describe, MemberCluster, placeOf } from "@muster/fleet";
import type { ClusterSpec } from "@muster/fleet";
import { Placement, WorkerPool } from "@muster/fleet/workers";
import type { ThreadOptions } from "@muster/fleet/workers";
import { deepEqual } from "@muster/predicates";
import type { Alerter } from "./alerts/alerter.js";
import type { AlertSettings } from "./alerts/settings.js";
import type { LogLevel } from "./logging.js";
import { createPauseBarrier } from "./pause-barrier.js";
import type { Host, Replica, ReplicaOptions } from "./replicas/replica.js";
import { emitTransition } from "./transition-logs.js";

export interface OperatorOptions extends Omit<ThreadOptions, "settings"> {
  readonly clusters: readonly ClusterSpec[];
  /** This many threads, but never more than there are clusters. Isolating a cluster that kills them takes more. */
  readonly workers: number;
  /** The names that `plan` accepts. By default, those of the built-in controllers. */
  readonly controllers?: readonly string[] | undefined;
  /** Whether the metrics have series for each top-level object. */
  readonly workloadMetrics?: boolean | undefined;
  readonly logger: Logger;
  readonly logLevel: LogLevel;
}

export interface Operator {
  readonly fleet: Fleet;
  /** Resolves when every cluster is running in its worker, in sync or not. */
  start(): Promise<void>;
  /** In place of `start`: runs only a share of the clusters. Resolves once it has a Lease. */
  startReplica(options: ReplicaOptions): Promise<void>;
  /** Alerts on the clusters that this process runs, until it stops. */
  startAlerts(settings: AlertSettings): Promise<void>;
  /** Makes these the fleet. Clusters whose specs are unchanged, but for labels and credentials, carry on. */
  setClusters(specs: readonly ClusterSpec[]): void;
  /** In Prometheus's text format. */
  metrics(): Promise<string>;
  stop(): Promise<void>;
}

/** A call waits this long for clusters that are still on their first listing, and then names them as unsynced. */
const syncTimeoutMs = 10_000;
const stopTimeoutMs = 5000;

export function createOperator({
  clusters,
  workers,
  logger,
  logLevel,
  controllers,
  workloadMetrics = false,
  ...thread
}: OperatorOptions): Operator {
  const registry = new ClusterRegistry();
  const barrier = createPauseBarrier(registry);
  const pool = new WorkerPool(workers, { ...thread, settings: { logLevel } }, logger);
  const placements = new Map<string, Placement>();
  const stopping = new Map<Placement, Promise<void>>();
  let wanted = new Map<string, ClusterSpec>();
  let replica: Replica | undefined;
  let alerter: Alerter | undefined;
  let phase: "new" | "running" | "stopped" = "new";
  let announces = false;

  function setClusters(specs: readonly ClusterSpec[]): void {
    if (phase === "stopped") return;
    wanted = new Map(specs.map((spec) => [placeOf(spec).cluster, spec]));
    for (const member of registry.members.values()) if (!wanted.has(member.name)) removeMember(member);
    for (const [name, spec] of wanted) {
      const member = registry.members.get(name) ?? addMember(name, spec);
      if (!deepEqual(member.description, describe(spec))) {
        member.description = describe(spec);
        registry.changed(name);
      }
      if (placements.has(name)) placements.get(name)?.update(spec);
      else if (phase !== "new" && !replica) placements.set(name, new Placement(member, spec, pool, logger));
    }
    replica?.wake();
  }

  function addMember(name: string, spec: ClusterSpec): MemberCluster {
    const member = new MemberCluster(name, describe(spec));
    member.history.onTransition = emitTransition;
    member.onKindPaused = (kind) =>
      logger.warn({ cluster: name, kind }, "pausing watches that may have killed the worker");
    registry.add(member);
    if (announces) {
      logger.info({ cluster: name }, "cluster joined");
      logSyncChanges(member);
    }
    return member;
  }

  function removeMember(member: MemberCluster): void {
    registry.remove(member);
    logger.info({ cluster: member.name }, "cluster left");
    stopCluster(member.name, "it has left the fleet");
  }

  function stopCluster(name: string, why: string): void {
    const placement = placements.get(name);
    if (!placement) return;
    placements.delete(name);
    const stopped = placement.stop(why).then(() => {
      stopping.delete(placement);
      replica?.wake();
      if (phase !== "stopped") void pool.release(placement);
    });
    stopping.set(placement, stopped);
  }

  const host: Host = {
    inventory: () => [...wanted.keys()],
    running: () => [...placements.keys()],
    stopping: () => [...stopping.keys()].map(({ name }) => name),
    start(name, writeDeadline) {
      const [member, spec] = [registry.members.get(name), wanted.get(name)];
      if (member && spec) placements.set(name, new Placement(member, spec, pool, logger, writeDeadline));
    },
    stop: stopCluster,
    markElsewhere(name, why) {
      const member = registry.members.get(name);
      if (member && member.topLevel.sync.message !== why) member.detach(why, "HandedOver");
    },
  };

  function logSyncChanges(member: MemberCluster): void {
    const { name, topLevel } = member;
    let logged = "syncing";
    function log(): void {
      const { state, message } = topLevel.sync;
      if (state === logged || phase === "stopped" || registry.members.get(name) !== member) return;
      logged = state;
      // That another replica runs it is no trouble.
      if (replica && !placements.has(name)) return;
      if (state === "synced" || state === "syncing") logger.info({ cluster: name }, `cluster ${state}`);
      else logger.warn({ cluster: name, detail: message }, `cluster ${state}`);
    }
    topLevel.listeners.add(log);
    log();
  }

  setClusters(clusters);
  return {
    fleet: barrier.guard(createFleet(registry, syncTimeoutMs, controllers)),
    setClusters,
    async start() {
      phase = "running";
      setClusters([...wanted.values()]);
      await Promise.all([...placements.values()].map(({ started }) => started));
      // Only now, so that a failed start prints its one message and nothing else.
      announces = true;
      registry.members.forEach(logSyncChanges);
    },
    async startReplica(options) {
      const { Replica } = await import("./replicas/replica.js");
      if (phase === "stopped") return;
      phase = "running";
      replica = new Replica(options, host, logger);
      await replica.join();
      announces = true;
      registry.members.forEach(logSyncChanges);
    },
    async startAlerts(settings) {
      const { Alerter } = await import("./alerts/alerter.js");
      if (phase !== "stopped") alerter = new Alerter(registry, (name) => placements.has(name), settings, logger);
    },
    async metrics() {
      const { formatMetrics } = await import("./metrics.js");
      await barrier.pass();
      return formatMetrics(registry, pool, {
        alerter,
        workloadsOf: workloadMetrics ? [...placements.keys()] : [],
      });
    },
    async stop() {
      phase = "stopped";
      alerter?.stop();
      barrier.close();
      const deadline = sleep(stopTimeoutMs, undefined, { ref: false });
      for (const name of placements.keys()) stopCluster(name, "Muster is shutting down");
      const stopped = Promise.race([Promise.all(stopping.values()), deadline]);
      await (replica?.leave(stopped) ?? stopped);
      await pool.close(deadline);
    },
  };
}
