import { FleetError, type ClusterCauses, type Fleet } from "@muster/api/fleet";
import pLimit from "p-limit";

const clustersPerCall = 25;
const callsAtOnce = 8;
const patienceMs = 10_000;

/** Asks for the root causes of chosen clusters, never of the whole fleet. One that fails or hangs does not hold up the others. */
export class CauseFetcher {
  readonly #fleet: Fleet;
  readonly #signal: AbortSignal;
  readonly #deliver: (causes: ClusterCauses) => void;
  readonly #limit = pLimit(callsAtOnce);
  readonly #busy = new Set<string>();
  readonly #failed = new Set<string>();

  constructor(fleet: Fleet, signal: AbortSignal, deliver: (causes: ClusterCauses) => void) {
    this.#fleet = fleet;
    this.#signal = signal;
    this.#deliver = deliver;
  }

  isBusy(cluster: string): boolean {
    return this.#busy.has(cluster);
  }

  fetch(clusters: readonly string[]): void {
    const sound = clusters.filter((cluster) => !this.#failed.has(cluster));
    const batches = clusters.filter((cluster) => this.#failed.has(cluster)).map((cluster) => [cluster]);
    for (let at = 0; at < sound.length; at += clustersPerCall) batches.push(sound.slice(at, at + clustersPerCall));
    for (const cluster of clusters) this.#busy.add(cluster);
    for (const batch of batches) void this.#limit(() => this.#ask(batch));
  }

  async #ask(clusters: readonly string[]): Promise<void> {
    // AbortSignal.any would leave a trace of every call on the stream's signal.
    const call = new AbortController();
    const end = (): void => call.abort();
    const timer = setTimeout(() => call.abort(new FleetError("deadline-exceeded", "no answer in time")), patienceMs);
    this.#signal.addEventListener("abort", end);
    try {
      this.#signal.throwIfAborted();
      const { items } = await this.#fleet.listCauses({ clusters }, { signal: call.signal });
      for (const cluster of clusters) {
        this.#failed.delete(cluster);
        this.#finish({ cluster, causes: items.filter(({ ref }) => ref.cluster === cluster) });
      }
    } catch (error) {
      if (this.#signal.aborted) return;
      const failure = FleetError.from(error).message;
      for (const cluster of clusters) this.#failed.add(cluster);
      if (clusters.length > 1) this.fetch(clusters);
      else for (const cluster of clusters) this.#finish({ cluster, causes: [], failure });
    } finally {
      clearTimeout(timer);
      this.#signal.removeEventListener("abort", end);
    }
  }

  #finish(causes: ClusterCauses): void {
    this.#busy.delete(causes.cluster);
    this.#deliver(causes);
  }
}
