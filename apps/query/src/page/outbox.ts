import type { ClusterCauses, ClusterSummary, KindInfo, PageUpdate, Ref, Status } from "@muster/api/fleet";

export type News = Omit<PageUpdate, "now">;

/** So that a large fleet holds up neither the server nor the browser for long. */
const statusesPerUpdate = 2000;

/** What one page has yet to be told. Later news replaces earlier, so a slow reader costs at most one fleet. */
export class Outbox {
  readonly statuses = new Map<string, Status>();
  readonly removed = new Map<string, Ref>();
  readonly clusters = new Map<string, ClusterSummary>();
  readonly removedClusters = new Set<string>();
  readonly causes = new Map<string, ClusterCauses>();
  readonly #aliases = new Map<string, Set<string>>();
  #hasNewAliases = false;
  #completeness: "partial" | "due" | "told" = "partial";

  addAliases({ kind, aliases = [] }: KindInfo): void {
    const known = this.#aliases.get(kind) ?? new Set();
    if (aliases.every((alias) => known.has(alias))) return;
    this.#aliases.set(kind, new Set([...known, ...aliases]));
    this.#hasNewAliases = true;
  }

  markComplete(): void {
    if (this.#completeness === "partial") this.#completeness = "due";
  }

  /** Empties the outbox. Nothing if it was empty. */
  take(): News[] {
    const statuses = drain(this.statuses);
    const news: News[] = [];
    for (let at = 0; at < statuses.length; at += statusesPerUpdate) {
      news.push({ statuses: statuses.slice(at, at + statusesPerUpdate) });
    }
    if (this.removed.size > 0) news.push({ removed: drain(this.removed) });
    if (this.clusters.size > 0) news.push({ clusters: drain(this.clusters) });
    if (this.removedClusters.size > 0) news.push({ removedClusters: drain(this.removedClusters) });
    if (this.causes.size > 0) news.push({ causes: drain(this.causes) });
    if (this.#hasNewAliases) {
      this.#hasNewAliases = false;
      news.push({ aliases: Object.fromEntries([...this.#aliases].map(([kind, names]) => [kind, [...names]])) });
    }
    if (this.#completeness === "due") {
      this.#completeness = "told";
      news.push({ complete: true });
    }
    return news;
  }
}

function drain<T>(collection: Map<string, T> | Set<T>): T[] {
  const values = [...collection.values()];
  collection.clear();
  return values;
}
