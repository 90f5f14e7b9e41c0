// What is true, what a watcher has been told, and for how long the two have differed.
import type { WatchEvent } from "@muster/api";

export const detectionBoundMs = 15_000;
/** A worker that hangs just before it would have noticed a fault adds the time that it takes to notice the hang. */
const hangBoundMs = 12_000;

export class Ledger {
  /** Each claim that outlasted the bound. */
  readonly lies = new Set<string>();
  /** How often the watcher was told each state. */
  readonly told: Record<string, number> = {};
  longestStaleMs = 0;
  readonly #now: () => number;
  readonly #ready = new Set<string>();
  /** By name. An object that is neither here nor ready never was ready. */
  readonly #unreadySince = new Map<string, number>();
  readonly #outages = new Set<{ readonly clusters: readonly string[]; readonly since: number }>();
  readonly #heldReady = new Map<string, { readonly cluster: string; readonly name: string }>();
  #hungAt = -Infinity;

  constructor(now: () => number) {
    this.#now = now;
  }

  get ready(): string[] {
    return [...this.#ready].sort();
  }

  /** As `CLUSTER/NAME`. */
  get heldReady(): string[] {
    return [...this.#heldReady.keys()].sort();
  }

  /** Call before the write that makes it so. */
  mayBeReady(name: string): void {
    this.#ready.add(name);
    this.#unreadySince.delete(name);
  }

  /** Call after the write that made it so. Being deleted is one way. */
  isUnready(name: string): void {
    if (this.#ready.delete(name)) this.#unreadySince.set(name, this.#now());
  }

  /** Nothing can be known of these clusters, ready or not, until the returned function is called. */
  cutOff(clusters: readonly string[]): () => void {
    const outage = { clusters, since: this.#now() };
    this.#outages.add(outage);
    return () => this.#outages.delete(outage);
  }

  workerHangs(): void {
    this.#hungAt = this.#now();
  }

  hear(event: WatchEvent): void {
    if (event.type === "synced") return;
    const { cluster, name } = event.type === "status" ? event.status.ref : event.ref;
    const state = event.type === "status" ? event.status.state : "removed";
    this.told[state] = (this.told[state] ?? 0) + 1;
    if (state === "ready") this.#heldReady.set(`${cluster}/${name}`, { cluster, name });
    else this.#heldReady.delete(`${cluster}/${name}`);
    this.audit();
  }

  audit(): void {
    for (const [key, { cluster, name }] of this.#heldReady) {
      if (!this.#ready.has(name)) this.#judge(`${key} is unready`, this.#unreadySince.get(name) ?? -Infinity);
      for (const { clusters, since } of this.#outages) {
        if (clusters.includes(cluster)) this.#judge(`${key} is cut off`, since);
      }
    }
  }

  #judge(fact: string, since: number): void {
    const staleMs = this.#now() - since;
    const hung = this.#hungAt >= since && this.#hungAt <= since + detectionBoundMs;
    this.longestStaleMs = Math.max(this.longestStaleMs, staleMs);
    if (staleMs > detectionBoundMs + (hung ? hangBoundMs : 0)) this.lies.add(`${fact} since ${Math.round(since)} ms`);
  }
}
