import { deepEqual, entry, keyOf, messageOf } from "@muster/predicates";
import type { Address, Kind, KubeObject, LiveRead } from "@muster/predicates";
import { WorkQueue } from "../queue.js";
import type { Task } from "../queue.js";
import { Signal } from "./signal.js";
import type { Graph } from "./signal.js";

/** Undefined only if there is no such object. */
export type ReadLive = (kind: Kind, address: Address, signal: AbortSignal) => Promise<KubeObject | undefined>;

/** Reads past the cache, as signals. Each is made once, and kept for as long as a rule depends on it. */
export class LiveReads {
  readonly #graph: Graph;
  readonly #read: ReadLive;
  readonly #readings = new Map<string, Reading>();
  readonly #queue = new WorkQueue({ concurrency: 4, onError: () => undefined });

  constructor(graph: Graph, read: ReadLive) {
    this.#graph = graph;
    this.#read = read;
  }

  get size(): number {
    return this.#readings.size;
  }

  signalFor(kind: Kind, address: Address, asOf: string): Signal & { readonly value: LiveRead } {
    const key = `${kind.id} ${keyOf(address)} ${asOf}`;
    return entry(this.#readings, key, () => {
      const { namespace, name } = address;
      const read = (signal: AbortSignal): ReturnType<ReadLive> => this.#read(kind, { namespace, name }, signal);
      return new Reading(this.#readings, key, read, this.#queue, (reading) =>
        this.#graph.change(reading, { object: `${kind.kind}/${name}`, field: "live read" }),
      );
    });
  }

  /** One promise for each read that has not had its first answer, good or bad. */
  pending(): Promise<void>[] {
    return [...this.#readings.values()].filter(({ value }) => value.state === "pending").map(({ tried }) => tried);
  }
}

class Reading extends Signal implements Task {
  value: LiveRead = { state: "pending" };
  readonly tried: Promise<void>;
  readonly #read: (signal: AbortSignal) => ReturnType<ReadLive>;
  readonly #queue: WorkQueue;
  readonly #onChange: (reading: Reading) => void;
  readonly #unwanted = new AbortController();
  #onTried: () => void = () => undefined;

  constructor(
    home: Map<string, Reading>,
    key: string,
    read: (signal: AbortSignal) => ReturnType<ReadLive>,
    queue: WorkQueue,
    onChange: (reading: Reading) => void,
  ) {
    super(home, key);
    this.#read = read;
    this.#queue = queue;
    this.#onChange = onChange;
    this.tried = new Promise((resolve) => (this.#onTried = resolve));
    queue.add(this);
  }

  async run(): Promise<void> {
    try {
      const object = await this.#read(this.#unwanted.signal);
      this.#answer(object ? { state: "found", object } : { state: "absent" });
    } catch (error) {
      if (this.#unwanted.signal.aborted) return;
      this.#answer({ state: "failed", message: messageOf(error) });
      throw error;
    }
  }

  override dispose(): void {
    super.dispose();
    this.#queue.remove(this);
    this.#unwanted.abort();
    this.#onTried();
  }

  #answer(value: LiveRead): void {
    if (deepEqual(value, this.value)) return;
    this.value = value;
    this.#onChange(this);
    this.#onTried();
  }
}
