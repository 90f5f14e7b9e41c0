import type { Kind } from "@muster/predicates";
import { Signal } from "./signal.js";
import type { Graph } from "./signal.js";

/** A list of kinds that grows, ordered by id. */
export class KindList extends Signal {
  value: readonly Kind[] = [];
  readonly #graph: Graph;

  constructor(graph: Graph) {
    super();
    this.#graph = graph;
  }

  add(kind: Kind): void {
    this.value = [...this.value, kind].sort((a, b) => (a.id < b.id ? -1 : 1));
    this.#graph.change(this, { field: `${kind.plural} turned up as owners` });
  }
}
