import { EventEmitter, on } from "node:events";
import type { SourceEvent, Prune, Source } from "@muster/kube/source";
import { kindId } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import { pruned } from "./world.js";

/** A source that says what it is told to, to whoever follows the kind at that moment. */
export class MemorySource implements Source {
  readonly #changes = new EventEmitter();

  tell(resource: Resource, change: SourceEvent) {
    this.#changes.emit(kindId(resource), change);
  }

  followers(resource: Resource) {
    return this.#changes.listenerCount(kindId(resource));
  }

  /** The ids of the kinds that somebody follows. */
  followed() {
    return this.#changes.eventNames().filter((name) => name !== "error");
  }

  async *follow(resource: Resource, prune: Prune, signal: AbortSignal) {
    this.#changes.setMaxListeners(0);
    try {
      for await (const [change] of on(this.#changes, kindId(resource), { signal })) yield pruned(change, prune);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  read = () => Promise.resolve(undefined);
  discover = () => Promise.resolve([]);
  close = () => undefined;
}
