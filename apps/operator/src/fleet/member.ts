import { FleetError } from "@muster/api/fleet";
import { rowTest } from "@muster/engine";
import type { Scope } from "@muster/engine";
import { kindId } from "@muster/predicates";
import type { Answer, Argument, Link, Question } from "./link.js";
import { Mirror } from "./mirror.js";

/** One cluster of the fleet. It outlives the workers that run it. */
export class Member {
  readonly name: string;
  readonly topLevel: Mirror;
  readonly #watches = new Map<Mirror, { readonly scope: Scope; readonly signal: AbortSignal }>();
  #link: Link | undefined;
  #lost: string | undefined;

  constructor(name: string) {
    this.name = name;
    this.topLevel = new Mirror(name);
  }

  attach(link: Link): void {
    this.#link = link;
    this.#lost = undefined;
    for (const [mirror, { scope, signal }] of this.#watches) link.watch(scope, (batch) => mirror.apply(batch), signal);
  }

  detach(why: string): void {
    this.#link = undefined;
    this.#lost = why;
    for (const mirror of [this.topLevel, ...this.#watches.keys()]) mirror.lose(why);
  }

  async ask<Q extends Question>(question: Q, argument: Argument<Q>, signal: AbortSignal): Promise<Answer<Q>> {
    if (!this.#link) throw new FleetError("unavailable", `cluster ${this.name}: ${this.topLevel.sync.message}`);
    return this.#link.ask(question, argument, signal);
  }

  /** The statuses in scope, kept current until the signal is aborted. */
  watch(scope: Scope, signal: AbortSignal): Mirror {
    signal.throwIfAborted();
    const mirror = new Mirror(this.name);
    this.#watches.set(mirror, { scope, signal });
    signal.addEventListener("abort", () => this.#watches.delete(mirror), { once: true });
    this.#link?.watch(scope, (batch) => mirror.apply(batch), signal);
    if (this.#lost !== undefined) {
      const ofKind = [...this.topLevel.rows.values()].filter(
        ({ status }) => kindId(status.ref) === kindId(scope.resource),
      );
      mirror.apply({ rows: ofKind.filter(rowTest(scope)), removed: [] });
      mirror.lose(this.#lost);
    }
    return mirror;
  }
}
