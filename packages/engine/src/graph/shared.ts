import { createView, nobody } from "@muster/predicates";
import type { Recorder, SharedWork } from "@muster/predicates";
import { Computation } from "./computation.js";
import type { Graph, Signal } from "./signal.js";

/** One piece of shared work under one key, kept for as long as some rule reads it. */
export class SharedResult<Result> extends Computation<Result> {
  readonly #work: SharedWork<Result>;
  readonly #begin: (asker: SharedResult<Result>) => Recorder;

  constructor(
    graph: Graph,
    home: Map<string, unknown>,
    key: string,
    work: SharedWork<Result>,
    begin: (asker: SharedResult<Result>) => Recorder,
  ) {
    super(graph, home, key);
    this.#work = work;
    this.#begin = begin;
  }

  dependOnCoverage({ coverageSignal }: { readonly coverageSignal: Signal }): void {
    this.read(coverageSignal);
  }

  protected compute(): Result {
    return this.#work(this.key, createView(this.#begin(this), nobody));
  }
}
