import { entry } from "@muster/predicates";
import { Signal } from "./signal.js";
import type { Graph } from "./signal.js";

/** `setTimeout` fires at once for anything longer. Waking early is harmless: the rule asks again. */
const longestDelayMs = 2 ** 31 - 1;

/** The clock as signals: one for each moment that a rule waits for. */
export class Timers {
  readonly #graph: Graph;
  readonly #waiting = new Map<string, Signal>();

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  get size(): number {
    return this.#waiting.size;
  }

  signalAt(epochMs: number): Signal {
    const key = String(epochMs);
    return entry(this.#waiting, key, () => new Alarm(this.#waiting, key, epochMs, this.#graph));
  }
}

class Alarm extends Signal {
  readonly #timer: NodeJS.Timeout;

  constructor(home: Map<string, Signal>, key: string, epochMs: number, graph: Graph) {
    super(home, key);
    const ring = (): void => {
      this.dispose();
      graph.change(this, { field: "time" });
    };
    // Node 24 warns of a negative delay, in the middle of the JSON log.
    this.#timer = setTimeout(ring, Math.max(0, Math.min(epochMs - Date.now(), longestDelayMs))).unref();
  }

  override dispose(): void {
    super.dispose();
    clearTimeout(this.#timer);
  }
}
