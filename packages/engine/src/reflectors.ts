import type { SourceEvent, Source } from "@muster/kube/source";
import type { Kind } from "@muster/predicates";
import { Event, LabelledNamespace } from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import { followEvents } from "./cache/follow-events.js";
import type { Table } from "./cache/table.js";
import type { Counts } from "./statistics.js";
import type { Store } from "./store.js";

/** Keeps the store's tables filled from the source, each for as long as someone holds its kind. */
export class Reflectors {
  /** Called after a kind has been listed or lost, or has fallen behind or caught up. */
  onCoverage: (() => void) | undefined;
  readonly #source: Source;
  readonly #catalog: Catalog;
  readonly #store: Store;
  readonly #counts: Counts;
  readonly #running = new Map<Kind, { holders: number; readonly stop: AbortController }>();

  constructor(source: Source, catalog: Catalog, store: Store, counts: Counts) {
    this.#source = source;
    this.#catalog = catalog;
    this.#store = store;
    this.#counts = counts;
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
      if (change.type !== "applied" && change.type !== "deleted") return this.onCoverage?.();
      this.#counts.events++;
      // Nothing had looked at what changed.
      if (this.#store.graph.revision === revision) this.#counts.filteredEvents++;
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
