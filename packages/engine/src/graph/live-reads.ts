import { isNewer } from "@muster/kube/source";
import { deepEqual, entry, keyOf, messageOf } from "@muster/predicates";
import type { Address, Kind, KubeObject, LiveRead } from "@muster/predicates";
import type { Edit } from "../cache/index-table.js";
import type { Table } from "../cache/table.js";
import { WorkQueue } from "../queue.js";
import type { Task } from "../queue.js";
import { Signal } from "./signal.js";
import type { Graph } from "./signal.js";

/** Undefined only if there is no such object. */
export type ReadLive = (kind: Kind, address: Address, signal: AbortSignal) => Promise<KubeObject | undefined>;

export interface LiveReadOptions {
  readonly graph: Graph;
  readonly read: ReadLive;
  /** Undefined while the kind is not watched. */
  readonly tableOf: (kind: Kind) => Table | undefined;
  /** False for a dump, which never changes. */
  readonly expires: boolean;
}

export const liveReadLimits = {
  /** How long an answer is used if no watch would tell of a change. */
  expiryMs: 30_000,
  /** How long changes to an object's status are gathered before it is read again. */
  batchMs: 1000,
} as const;

/** Reads past the cache, as signals. Each is kept for as long as a rule depends on it, and made again when outdated. */
export class LiveReads {
  readonly #context: Context;
  /** By the object's key, and then by kind and `asOf`. Every event looks here, and nearly all find nothing. */
  readonly #byKey = new Map<string, Map<string, LiveSignal>>();

  constructor(options: LiveReadOptions) {
    this.#context = { ...options, queue: new WorkQueue({ concurrency: 4, onError: () => undefined }) };
  }

  get size(): number {
    return this.#byKey.size;
  }

  signalFor(kind: Kind, { namespace, name }: Address, asOf: string): Signal & { readonly value: LiveRead } {
    const address = { namespace: kind.namespaced ? namespace : "", name };
    const key = keyOf(address);
    const signals = entry(this.#byKey, key, () => new Map());
    const id = `${kind.id} ${asOf}`;
    const forget = (): void => {
      signals.delete(id);
      if (signals.size === 0) this.#byKey.delete(key);
    };
    return entry(signals, id, () => new LiveSignal(kind, address, this.#context, forget));
  }

  /** One promise for each read that is waiting for an answer, good or bad. */
  pending(): Promise<void>[] {
    return this.#all().flatMap(({ value, answered }) => (value.state === "pending" ? answered : []));
  }

  edited(kind: Kind, edit: Edit): void {
    const signals = this.#byKey.get(edit.key);
    if (!signals) return;
    for (const signal of signals.values())
      if (signal.kind === kind) signal.doubt(isStatusOnly(edit) ? "stale" : "wrong");
  }

  /** An object can come and go between two lists, and leave no trace in the cache. */
  synced(kind: Kind): void {
    for (const signal of this.#all()) if (signal.kind === kind) signal.doubt("stale");
  }

  #all(): LiveSignal[] {
    return [...this.#byKey.values()].flatMap((signals) => [...signals.values()]);
  }
}

interface Context extends LiveReadOptions {
  readonly queue: WorkQueue;
}

/**
 * A `wrong` answer is withdrawn at once. A `stale` one is used until the next is there: otherwise a planner that writes
 * a status would lose its plan with each write.
 */
type Doubt = "stale" | "wrong";

/** As far as the cache can tell. Without a generation, any change may be to the spec. */
function isStatusOnly({ before, after }: Edit): boolean {
  if (before?.metadata.generation === undefined || !after) return false;
  return deepEqual({ ...before.metadata, resourceVersion: "" }, { ...after.metadata, resourceVersion: "" });
}

class LiveSignal extends Signal implements Task {
  readonly kind: Kind;
  value: LiveRead = { state: "pending" };
  answered: Promise<void>;
  readonly #address: Address;
  readonly #context: Context;
  readonly #forget: () => void;
  readonly #unwanted = new AbortController();
  #onAnswer: () => void = () => undefined;
  /** What the cache has seen since the last request was sent. */
  #doubt: Doubt | undefined;

  constructor(kind: Kind, address: Address, context: Context, forget: () => void) {
    super();
    this.kind = kind;
    this.#address = address;
    this.#context = context;
    this.#forget = forget;
    this.answered = this.#nextAnswer();
    context.queue.add(this);
  }

  doubt(doubt: Doubt): void {
    if (this.#doubt !== "wrong") this.#doubt = doubt;
    // Otherwise a request is due already, and a failed one keeps to its back-off.
    if (this.value.state === "pending" || this.value.state === "failed" || this.#isCurrent(this.value)) return;
    if (doubt === "wrong") this.#publish({ state: "pending" });
    this.#context.queue.add(this, doubt === "wrong" ? 0 : liveReadLimits.batchMs);
  }

  async run(): Promise<void> {
    this.#doubt = undefined;
    if (this.#isCurrent(this.value)) {
      this.#expireLater();
      return;
    }
    const { signal } = this.#unwanted;
    try {
      const object = await this.#context.read(this.kind, this.#address, signal);
      if (!signal.aborted) this.#take(object ? { state: "found", object } : { state: "absent" });
    } catch (error) {
      if (signal.aborted) return;
      this.#context.queue.remove(this);
      this.#publish({ state: "failed", message: messageOf(error) });
      throw error;
    }
  }

  override dispose(): void {
    if (this.#unwanted.signal.aborted) return;
    this.#unwanted.abort();
    this.#forget();
    this.#context.queue.remove(this);
    this.#onAnswer();
  }

  /** The watch may have overtaken the answer. */
  #take(answer: LiveRead): void {
    const doubt = this.#isCurrent(answer) ? undefined : this.#doubt;
    this.#publish(doubt === "wrong" ? { state: "pending" } : answer);
    if (doubt) this.#context.queue.add(this, doubt === "wrong" ? 0 : liveReadLimits.batchMs);
    else this.#expireLater();
  }

  #expireLater(): void {
    if (this.#context.expires) this.#context.queue.add(this, liveReadLimits.expiryMs);
  }

  /** Whether the cache has seen nothing newer than the answer, and its watch would tell of any change. */
  #isCurrent(answer: LiveRead): boolean {
    const table = this.#context.tableOf(this.kind);
    if (table?.coverage.state !== "synced") return false;
    const cached = table.objects.get(keyOf(this.#address))?.metadata;
    if (answer.state === "found") {
      const { uid, resourceVersion = "" } = answer.object.metadata;
      return (
        cached?.resourceVersion !== undefined && cached.uid === uid && !isNewer(cached.resourceVersion, resourceVersion)
      );
    }
    const { fieldSelector, withLabel } = this.kind;
    const isWatched =
      !fieldSelector && !withLabel && (table.coverage.namespaces?.includes(this.#address.namespace) ?? true);
    return answer.state === "absent" && !cached && isWatched;
  }

  #publish(value: LiveRead): void {
    if (deepEqual(value, this.value)) return;
    this.value = value;
    if (value.state === "pending") this.answered = this.#nextAnswer();
    else this.#onAnswer();
    this.#context.graph.change(this, { object: `${this.kind.kind}/${this.#address.name}`, field: "live read" });
  }

  #nextAnswer(): Promise<void> {
    return new Promise((resolve) => (this.#onAnswer = resolve));
  }
}
