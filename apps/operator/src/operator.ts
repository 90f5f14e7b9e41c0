import { setTimeout as sleep } from "node:timers/promises";
import type { Fleet } from "@muster/api/fleet";
import type { Logger } from "@muster/engine";
import { deepEqual } from "@muster/predicates";
import { describe, placeOf } from "./cluster-spec.js";
import type { ClusterSpec } from "./cluster-spec.js";
import { createFleet } from "./fleet/fleet.js";
import { Member } from "./fleet/member.js";
import { Roster } from "./fleet/roster.js";
import type { LogLevel } from "./logging.js";
import { Lanes } from "./workers/lanes.js";
import { Placement } from "./workers/placement.js";
import type { ThreadOptions } from "./workers/thread.js";

export interface OperatorOptions extends Omit<ThreadOptions, "settings"> {
  readonly clusters: readonly ClusterSpec[];
  /** This many threads, but never more than there are clusters. Isolating a cluster that kills them takes more. */
  readonly workers: number;
  readonly logger: Logger;
  readonly logLevel: LogLevel;
}

export interface Operator {
  readonly fleet: Fleet;
  /** Resolves when every cluster is running in its worker, in sync or not. */
  start(): Promise<void>;
  /** Makes these the fleet. Clusters whose specs are unchanged, but for labels and credentials, carry on. */
  setClusters(specs: readonly ClusterSpec[]): void;
  /** In Prometheus's text format. */
  metrics(): Promise<string>;
  stop(): Promise<void>;
}

/** A call waits this long for clusters that are still on their first listing, and then names them as unsynced. */
const patienceMs = 10_000;
const stopTimeoutMs = 5000;

export function createOperator({ clusters, workers, logger, logLevel, ...thread }: OperatorOptions): Operator {
  const roster = new Roster();
  const lanes = new Lanes(workers, { ...thread, settings: { logLevel } }, logger);
  const placements = new Map<string, Placement>();
  let wanted = clusters;
  let phase: "new" | "running" | "stopped" = "new";
  let announces = false;

  function setClusters(specs: readonly ClusterSpec[]): void {
    if (phase === "stopped") return;
    wanted = specs;
    const byName = new Map(specs.map((spec) => [placeOf(spec).cluster, spec]));
    for (const member of roster.members.values()) if (!byName.has(member.name)) dismiss(member);
    for (const [name, spec] of byName) {
      const member = roster.members.get(name) ?? admit(name, spec);
      if (!deepEqual(member.description, describe(spec))) {
        member.description = describe(spec);
        roster.changed(name);
      }
      if (placements.has(name)) placements.get(name)?.update(spec);
      else if (phase !== "new") placements.set(name, new Placement(member, spec, lanes, logger));
    }
  }

  function admit(name: string, spec: ClusterSpec): Member {
    const member = new Member(name, describe(spec));
    roster.add(member);
    if (announces) {
      logger.info({ cluster: name }, "cluster joined");
      logSyncChanges(member);
    }
    return member;
  }

  function dismiss(member: Member): void {
    const placement = placements.get(member.name);
    placements.delete(member.name);
    roster.remove(member);
    logger.info({ cluster: member.name }, "cluster left");
    void placement?.stop("it has left the fleet").then(() => lanes.release(placement));
  }

  function logSyncChanges(member: Member): void {
    const { name, topLevel } = member;
    let logged = "syncing";
    function log(): void {
      const { state, message } = topLevel.sync;
      if (state === logged || phase === "stopped" || roster.members.get(name) !== member) return;
      logged = state;
      if (state === "synced" || state === "syncing") logger.info({ cluster: name }, `cluster ${state}`);
      else logger.warn({ cluster: name, detail: message }, `cluster ${state}`);
    }
    topLevel.listeners.add(log);
    log();
  }

  setClusters(clusters);
  return {
    fleet: createFleet(roster, patienceMs),
    setClusters,
    async start() {
      phase = "running";
      setClusters(wanted);
      await Promise.all([...placements.values()].map(({ started }) => started));
      // Only now, so that a failed start prints its one message and nothing else.
      announces = true;
      roster.members.forEach(logSyncChanges);
    },
    metrics: async () => (await import("./metrics.js")).formatMetrics(roster, lanes),
    async stop() {
      phase = "stopped";
      const deadline = sleep(stopTimeoutMs, undefined, { ref: false });
      const stopped = [...placements.values()].map((placement) => placement.stop("Muster is shutting down"));
      await Promise.race([Promise.all(stopped), deadline]);
      await lanes.close(deadline);
    },
  };
}
