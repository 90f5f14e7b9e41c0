// Replicas in memory, whose every step a test decides: what they run, what the hub says of that, and who can be reached.
import { EventEmitter, once } from "node:events";
import { setImmediate as turnOfLoop } from "node:timers/promises";
import { FleetError } from "@muster/api";
import type { Filter, Fleet, Status, WatchEvent } from "@muster/api";
import { onTestFinished } from "vitest";
import { mergeFleets } from "../src/index.js";
import { statusOf } from "./fleet.js";

export function statusIn(cluster: string, name: string, ready = true): Status {
  const { ref } = statusOf(name);
  return statusOf(name, { ref: { ...ref, cluster }, ready, state: ready ? "ready" : "progressing" });
}

export const idOf = ({ ref }: Pick<Status, "ref">) => `${ref.cluster}/${ref.name}`;

export function createReplicas(shares: Record<string, string[]>, overrides: Record<string, Partial<Fleet>> = {}) {
  const changes = new EventEmitter().setMaxListeners(0);
  const world = {
    runs: new Map(Object.entries(shares).flatMap(([replica, share]) => share.map((cluster) => [cluster, replica]))),
    objects: new Map<string, Status>(),
    down: new Set<string>(),
    /** The clusters that have the kind `widget`. */
    widgets: new Set<string>(),
    openStreams: 0,
  };

  /** A cluster's only label is its name. */
  function listAt(replica: string, { clusters = [], clusterSelector, kind, name }: Filter) {
    if (world.down.has(replica)) throw new FleetError("unavailable", "connection refused");
    if (clusters.some((cluster) => !world.runs.has(cluster))) throw new FleetError("not-found", "no such cluster");
    const selected = [...world.runs.keys()].filter(
      (cluster) =>
        (clusters.length === 0 || clusters.includes(cluster)) && (clusterSelector?.includes(cluster) ?? true),
    );
    const own = selected.filter((cluster) => world.runs.get(cluster) === replica);
    if (kind === "widget" && !own.some((one) => world.widgets.has(one)))
      throw new FleetError("invalid-argument", "no kind");
    return {
      items: [...world.objects.values()].filter(({ ref }) => own.includes(ref.cluster) && (!name || ref.name === name)),
      unsynced: selected.filter((cluster) => !own.includes(cluster)).sort(),
    };
  }

  async function* watchAt(replica: string, filter: Filter, signal?: AbortSignal): AsyncGenerator<WatchEvent> {
    const sent = new Map<string, Status>();
    let marker: string | undefined;
    world.openStreams++;
    try {
      for (;;) {
        const changed = once(changes, "change", { signal });
        changed.catch(() => undefined);
        // Like an operator, it checks the kind only at the start.
        const { items, unsynced } = listAt(replica, marker === undefined ? filter : { ...filter, kind: undefined });
        const now = new Map(items.map((status) => [idOf(status), status]));
        for (const [id, status] of sent) {
          if (now.has(id)) continue;
          if (unsynced.includes(status.ref.cluster)) now.set(id, { ...status, state: "unknown", ready: false });
          else if (sent.delete(id)) yield { type: "removed", ref: status.ref };
        }
        for (const [id, status] of now) {
          if (sent.get(id)?.state !== status.state) yield { type: "status", status };
          sent.set(id, status);
        }
        if (marker !== unsynced.join()) yield { type: "synced", unsynced };
        marker = unsynced.join();
        await changed;
      }
    } finally {
      world.openStreams--;
    }
  }

  const fleetAt = (replica: string): Partial<Fleet> => ({
    listStatuses: (filter) => Promise.resolve().then(() => listAt(replica, filter)),
    getStatus: ({ cluster, name }) =>
      Promise.resolve().then(() => listAt(replica, { clusters: [cluster!], name }).items[0]!),
    watchStatuses: (filter, options) => watchAt(replica, filter, options?.signal),
    async *waitReady({ cluster, name }, options) {
      for await (const event of watchAt(replica, { clusters: cluster ? [cluster] : [], name }, options?.signal)) {
        if (event.type !== "status") continue;
        yield event.status;
        if (event.status.ready) return;
      }
    },
    ...overrides[replica],
  });

  const merged = mergeFleets({
    dial: (replica) => ({ ...(fleetAt(replica) as Fleet), close: () => undefined }),
    compareCauses: (a, b) => b.blocks.length - a.blocks.length,
    patienceMs: 60_000,
  });
  const ending = new AbortController();
  onTestFinished(() => ending.abort());

  /** Brings the hub's news up to date. */
  function publish(replicas = Object.keys(shares)) {
    const claimsOf = (replica: string) =>
      [...world.runs.keys()].filter((cluster) => world.runs.get(cluster) === replica);
    merged.setReplicas(replicas.map((id) => ({ id, identity: id, address: id, clusters: claimsOf(id) })));
  }
  publish();

  return {
    world,
    publish,
    fleet: merged.fleet,
    signal: ending.signal,
    put: (...statuses: Status[]) => statuses.forEach((status) => world.objects.set(idOf(status), status)),
    /** Lets the replicas notice what has changed. Nothing here waits for I/O, so one turn of the loop is enough. */
    tick: async () => {
      changes.emit("change");
      await turnOfLoop();
    },
  };
}
