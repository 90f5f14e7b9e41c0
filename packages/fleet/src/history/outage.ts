import type { Phase, Recovery } from "@muster/api/fleet";

const phaseOrder: readonly Phase[] = ["queued", "scheduling", "pulling", "starting", "other", "unseen"];

/** A stretch of not being ready. Kept apart from the transitions, so that it stays whole when those are dropped. */
export class Outage {
  readonly began: number;
  readonly #partial: boolean;
  readonly #spentMs = new Map<Phase, number>();
  #running: { readonly phase: Phase; readonly since: number } | undefined;
  #ended: number | undefined;

  constructor(phase: Phase, now: number, partial: boolean) {
    this.began = now;
    this.#partial = partial;
    this.#running = { phase, since: now };
  }

  get lasts(): boolean {
    return this.#running !== undefined;
  }

  /** Without a phase, it ends. */
  enter(phase: Phase | undefined, now: number): void {
    if (this.#running) this.#spentMs.set(this.#running.phase, this.#spent(this.#running.phase, now));
    this.#running = phase && { phase, since: now };
    if (!phase) this.#ended = now;
  }

  asOf(now: number): Recovery {
    return {
      began: new Date(this.began).toISOString(),
      ended: this.#ended === undefined ? "" : new Date(this.#ended).toISOString(),
      partial: this.#partial,
      phases: phaseOrder
        .map((phase) => ({ phase, seconds: this.#spent(phase, now) / 1000 }))
        .filter(({ seconds }) => seconds > 0),
    };
  }

  #spent(phase: Phase, now: number): number {
    const running = this.#running?.phase === phase ? Math.max(0, now - this.#running.since) : 0;
    return (this.#spentMs.get(phase) ?? 0) + running;
  }
}
