import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { FleetError, refKey } from "@muster/api/fleet";
import type { Fleet, Status, WatchEvent } from "@muster/api/fleet";

/**
 * Tells the events of a watch of the whole fleet. Such a watch begins only when every cluster has been listed or has
 * had its time, so while one hangs, the others are listed in its place every `everyMs`.
 */
export async function followStatuses(
  fleet: Fleet,
  signal: AbortSignal,
  everyMs: number,
  tell: (event: WatchEvent) => void,
): Promise<never> {
  /** What lists have told, and the watch has not spoken of yet. */
  const listed = new Map<string, Status>();
  const begun = new AbortController();

  function withdraw(keys: Iterable<string>): void {
    for (const key of keys) {
      const status = listed.get(key);
      if (status && listed.delete(key)) tell({ type: "removed", ref: status.ref });
    }
  }

  async function listMeanwhile(signal: AbortSignal): Promise<never> {
    for (;;) {
      await sleep(everyMs, undefined, { signal });
      const all = await fleet.listClusters({ signal });
      const clusters = all.filter(({ state }) => state !== "syncing").map(({ name }) => name);
      const { items } = clusters.length > 0 ? await fleet.listStatuses({ clusters }, { signal }) : { items: [] };
      signal.throwIfAborted();
      const current = new Map(items.map((status) => [refKey(status.ref), status]));
      withdraw([...listed.keys()].filter((key) => !current.has(key)));
      for (const [key, status] of current) {
        if (!isDeepStrictEqual(status, listed.get(key))) tell({ type: "status", status });
        listed.set(key, status);
      }
      tell({ type: "synced", unsynced: all.filter(({ state }) => state !== "synced").map(({ name }) => name) });
    }
  }

  async function watch(): Promise<never> {
    for await (const event of fleet.watchStatuses({}, { signal })) {
      begun.abort();
      if (event.type === "synced") withdraw(listed.keys());
      else if (listed.size > 0) listed.delete(refKey(event.type === "status" ? event.status.ref : event.ref));
      tell(event);
    }
    throw new FleetError("unavailable", "the watch ended");
  }

  const watching = watch();
  const listing = listMeanwhile(AbortSignal.any([signal, begun.signal])).catch((error: unknown) => {
    if (begun.signal.aborted) return watching;
    throw error;
  });
  return Promise.race([watching, listing]);
}
