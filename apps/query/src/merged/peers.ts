import { FleetError } from "@muster/api/fleet";
import type { Fleet } from "@muster/api/fleet";

/** An operator replica, as the hub knows it. */
export interface ReplicaInfo {
  /** Differs between two runs of one replica. */
  readonly id: string;
  readonly identity: string;
  readonly address: string;
  /** The clusters that it has claimed. */
  readonly clusters: readonly string[];
}

/** Its streams must fail when the server is lost, and not reconnect by themselves. */
export type Dial = (address: string) => Fleet & { close(): void };

/** The way to one replica. */
export class Peer {
  readonly identity: string;
  readonly address: string;
  readonly #dial: Dial;
  #connection: ReturnType<Dial> | undefined;
  #closed = false;

  constructor({ identity, address }: ReplicaInfo, dial: Dial) {
    this.identity = identity;
    this.address = address;
    this.#dial = dial;
  }

  get fleet(): Fleet {
    if (this.#closed) throw new FleetError("unavailable", "it has left");
    try {
      return (this.#connection ??= this.#dial(this.address));
    } catch (error) {
      throw new FleetError("unavailable", FleetError.from(error).message, { cause: error });
    }
  }

  /** A failure as the caller is to see it. Trouble between here and there, even with credentials, is not theirs. */
  errorFor(thrown: unknown): FleetError {
    const error = FleetError.from(thrown);
    if (isAboutRequest(error)) return error;
    const code = error.code === "resource-exhausted" ? error.code : "unavailable";
    const message = this.#closed ? "it has left" : error.message;
    return new FleetError(code, `replica ${this.identity}: ${message}`, { cause: error });
  }

  close(): void {
    this.#closed = true;
    this.#connection?.close();
  }
}

export function isAboutRequest({ code }: FleetError): boolean {
  return code === "invalid-argument" || code === "not-found" || code === "ambiguous";
}

/** The replicas, and which of them has claimed each cluster. */
export class Peers {
  /** Told of real changes only, and not of a mere renewal. */
  readonly listeners = new Set<() => void>();
  readonly #dial: Dial;
  #peers = new Map<string, Peer>();
  #owners = new Map<string, Peer>();
  #described = "[]";

  constructor(dial: Dial) {
    this.#dial = dial;
  }

  get all(): Peer[] {
    return [...this.#peers.values()];
  }

  get owners(): ReadonlyMap<string, Peer> {
    return this.#owners;
  }

  /** Those who can answer for these clusters, or for all if none is named. Any replica knows of an unclaimed one. */
  concerned(clusters: readonly string[] = []): Peer[] {
    return this.areClaimed(clusters)
      ? [...new Set(clusters.flatMap((name) => this.#owners.get(name) ?? []))]
      : this.all;
  }

  areClaimed(clusters: readonly string[] = []): boolean {
    return clusters.length > 0 && clusters.every((name) => this.#owners.has(name));
  }

  set(replicas: readonly ReplicaInfo[]): void {
    const described = JSON.stringify(replicas);
    if (described === this.#described) return;
    this.#described = described;
    const earlier = this.#peers;
    [this.#peers, this.#owners] = [new Map<string, Peer>(), new Map<string, Peer>()];
    for (const replica of replicas) {
      const key = `${replica.id} ${replica.address}`;
      const peer = earlier.get(key) ?? new Peer(replica, this.#dial);
      earlier.delete(key);
      this.#peers.set(key, peer);
      for (const cluster of replica.clusters) if (!this.#owners.has(cluster)) this.#owners.set(cluster, peer);
    }
    for (const peer of earlier.values()) peer.close();
    for (const listener of [...this.listeners]) listener();
  }

  /** Waits, but no longer than until the replicas change or the signal is aborted. */
  pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.listeners.delete(end);
        signal?.removeEventListener("abort", end);
        resolve();
      };
      const timer = setTimeout(end, signal?.aborted ? 0 : ms);
      this.listeners.add(end);
      signal?.addEventListener("abort", end);
    });
  }
}
