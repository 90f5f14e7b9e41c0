import type { SourceEvent, Source } from "@muster/kube/source";
import type { Kind } from "@muster/predicates";
import { Event, LabelledNamespace } from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import { followEvents } from "./cache/follow-events.js";
import type { Table } from "./cache/table.js";
import type { Store } from "./store.js";

/** Keeps the store's tables filled from the source, each for as long as someone holds its kind. */
export class Reflectors {
  readonly #source: Source;
  readonly #catalog: Catalog;
  readonly #store: Store;
  readonly #onChange: (change: SourceEvent, mattered: boolean) => void;
  readonly #running = new Map<Kind, { holders: number; readonly stop: AbortController }>();

  /** `onChange` is called after the change has been applied, and told whether anything had looked at what changed. */
  constructor(
    source: Source,
    catalog: Catalog,
    store: Store,
    onChange: (change: SourceEvent, mattered: boolean) => void,
  ) {
    this.#source = source;
    this.#catalog = catalog;
    this.#store = store;
    this.#onChange = onChange;
  }

  /** A kind that a role may lack counts as left out while it is forbidden. */
  hold(kind: Kind, isOptional = this.#catalog.isOptional(kind)): Table {
    const table = this.#store.addTable(kind);
    const running = this.#running.get(kind) ?? { holders: 0, stop: new AbortController() };
    this.#running.set(kind, running);
    if (running.holders++ === 0) void this.#reflect(table, isOptional, running.stop.signal);
    return table;
  }

  release(kind: Kind): void {
    const running = this.#running.get(kind);
    if (!running || --running.holders > 0) return;
    running.stop.abort();
    this.#running.delete(kind);
    this.#store.removeTable(kind);
  }

  stop(): void {
    for (const { stop } of this.#running.values()) stop.abort();
  }

  async #reflect(table: Table, isOptional: boolean, signal: AbortSignal): Promise<void> {
    // Once a kind has been read, losing the right to it is a fault like any other, unless no verdict rests on it.
    let mayBeLeftOut = isOptional;
    const apply = (event: SourceEvent): void => {
      if (signal.aborted) return;
      mayBeLeftOut &&= event.type !== "listed" || table.kind === LabelledNamespace;
      const isLeftOut = mayBeLeftOut && event.type === "lost" && event.reason === "forbidden";
      const change: SourceEvent = isLeftOut ? { type: "omitted", forbidden: event.message } : event;
      const { revision } = this.#store.graph;
      table.apply(change);
      this.#onChange(change, this.#store.graph.revision !== revision);
    };
    try {
      for await (const change of changesOf(this.#source, this.#catalog, table, signal)) apply(change);
    } catch (error) {
      // Sources do not throw, so this is a bug. Whatever it is, the table has stopped following and must say so.
      apply({
        type: "lost",
        reason: "unreachable",
        message: `Muster stopped following ${table.kind.plural}: ${String(error)}`,
      });
    }
  }
}

export function changesOf(
  source: Source,
  { hooks }: Catalog,
  { kind, prune }: Pick<Table, "kind" | "prune">,
  signal: AbortSignal,
): AsyncIterable<SourceEvent> {
  return kind === Event ? followEvents(source, hooks.normalEvents, prune, signal) : source.follow(kind, prune, signal);
}
