import { CircularError, deepEqual } from "@muster/predicates";
import { Signal } from "./signal.js";
import type { Graph, Reader, Trigger } from "./signal.js";

/** A signal whose value comes from other signals. */
export abstract class Derived extends Signal implements Reader {
  protected readonly graph: Graph;
  #state: "suspect" | "refreshing" | "fresh" = "suspect";
  #verifiedAt = -1;

  constructor(graph: Graph, home?: Map<string, unknown>, key?: string) {
    super(home, key);
    this.graph = graph;
  }

  suspect(_source: Signal, trigger: Trigger): void {
    if (this.#state !== "fresh") return;
    this.#state = "suspect";
    this.alertReaders(trigger);
  }

  /** Something that it read without a signal has changed, so it must start afresh. */
  invalidate(trigger: Trigger): void {
    this.#verifiedAt = -1;
    this.suspect(this, trigger);
    this.graph.advance(trigger);
  }

  override refresh(): boolean {
    if (this.#state === "refreshing") return false;
    const valid = this.#verifiedAt >= 0;
    if (this.#state === "fresh") return true;
    this.#state = "refreshing";
    if (this.update(valid ? this.#verifiedAt : undefined)) this.changedAt = this.graph.revision;
    this.#verifiedAt = this.graph.revision;
    this.#state = "fresh";
    return true;
  }

  /** Catches up with what has changed since that revision, or starts afresh. Returns whether its value changed. */
  protected abstract update(verifiedAt: number | undefined): boolean;
}

/** An error in place of a value. */
export class Thrown {
  readonly error: unknown;

  constructor(error: unknown) {
    this.error = error;
  }
}

/** A function's latest result, with the signals that it read. */
export abstract class Computation<Value> extends Derived {
  #outcome: Value | Thrown | undefined;
  /** Most results on pods have one source or none, and a list would take more room than the rest of them. */
  #sources: Signal | Signal[] | undefined;

  /** Valid after `refresh`. */
  get outcome(): Value | Thrown {
    return this.#outcome as Value | Thrown;
  }

  /** Valid after `refresh`. Throws what the function threw. */
  get value(): Value {
    if (this.#outcome instanceof Thrown) throw this.#outcome.error;
    return this.#outcome as Value;
  }

  /** For `compute` to call on each signal before it uses what the signal stands for. */
  read<S extends Signal>(source: S): S {
    if (!source.refresh()) {
      this.read(this.graph.anything);
      throw new CircularError();
    }
    if (Array.isArray(this.#sources)) this.#sources.push(source);
    else this.#sources = this.#sources && this.#sources !== source ? [this.#sources, source] : source;
    source.addReader(this);
    return source;
  }

  protected abstract compute(): Value;

  protected update(verifiedAt: number | undefined): boolean {
    // In the order of reading: what was read after a changed source may no longer be wanted at all.
    const sources = listOf(this.#sources);
    if (verifiedAt !== undefined && sources.every((source) => source.refresh() && source.changedAt <= verifiedAt))
      return false;

    this.dropSources();
    let outcome: Value | Thrown;
    try {
      outcome = this.compute();
    } catch (error) {
      outcome = new Thrown(error);
    }
    // A copy has no unused capacity, which `push` leaves plenty of.
    if (Array.isArray(this.#sources)) this.#sources = this.#sources.slice();
    if (deepEqual(outcome, this.#outcome)) return false;
    this.#outcome = outcome;
    return true;
  }

  override dispose(): void {
    super.dispose();
    this.dropSources();
  }

  // Not a #method, which would cost every instance a slot.
  private dropSources(): void {
    for (const source of listOf(this.#sources)) this.graph.drop(source, this);
    this.#sources = undefined;
  }
}

function listOf(sources: Signal | readonly Signal[] | undefined): readonly Signal[] {
  return sources instanceof Signal ? [sources] : (sources ?? []);
}
