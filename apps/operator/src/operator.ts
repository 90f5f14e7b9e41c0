import { setTimeout as sleep } from "node:timers/promises";
import type { Fleet } from "@muster/api/fleet";
import type { Logger } from "@muster/engine";
import type { Piscina } from "piscina";
import { placeOf } from "./cluster-spec.js";
import type { ClusterSpec } from "./cluster-spec.js";
import { createFleet } from "./fleet/fleet.js";
import { Member } from "./fleet/member.js";
import type { LogLevel } from "./logging.js";
import { Placement, startWorker } from "./workers/placement.js";

export interface OperatorOptions {
  readonly clusters: readonly ClusterSpec[];
  /** At most this many threads; never more than there are clusters. */
  readonly workers: number;
  /** A built file that re-exports `@muster/operator/worker`. */
  readonly workerFile: URL;
  readonly logger: Logger;
  readonly logLevel: LogLevel;
}

export interface Operator {
  readonly fleet: Fleet;
  /** Resolves when every cluster is running in its worker, in sync or not. */
  start(): Promise<void>;
  stop(): Promise<void>;
}

/** A call waits this long for clusters that are still on their first listing, and then names them as unsynced. */
const patienceMs = 10_000;
const stopTimeoutMs = 5000;

export function createOperator({ clusters, workers, workerFile, logger, logLevel }: OperatorOptions): Operator {
  const members = clusters.map((spec) => ({ spec, member: new Member(placeOf(spec).cluster) }));
  const threads: Piscina[] = [];
  const placements: Placement[] = [];

  async function stopGently(): Promise<void> {
    await Promise.all(placements.map((placement) => placement.stop()));
    await Promise.allSettled(threads.map((thread) => thread.run(undefined, { name: "shutDown" })));
  }

  return {
    fleet: createFleet(
      members.map(({ member }) => member),
      patienceMs,
    ),
    async start() {
      for (const [index, { member, spec }] of members.entries()) {
        const thread = (threads[index % workers] ??= startWorker(workerFile, { logLevel }, logger));
        placements.push(new Placement(member, spec, thread, logger));
      }
      await Promise.all(placements.map(({ started }) => started));
      // Only now, so that a failed start prints its one message and nothing else.
      for (const { member } of members) logSyncChanges(member, logger);
    },
    async stop() {
      for (const { member } of members) member.topLevel.listeners.clear();
      await Promise.race([stopGently(), sleep(stopTimeoutMs, undefined, { ref: false })]);
      await Promise.all(threads.map((thread) => thread.destroy()));
    },
  };
}

function logSyncChanges({ name, topLevel }: Member, logger: Logger): void {
  let logged = "syncing";
  function log(): void {
    const { state, message } = topLevel.sync;
    if (state === logged) return;
    logged = state;
    if (state === "synced" || state === "syncing") logger.info({ cluster: name }, `cluster ${state}`);
    else logger.warn({ cluster: name, detail: message }, `cluster ${state}`);
  }
  topLevel.listeners.add(log);
  log();
}
