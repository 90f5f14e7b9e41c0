/** An object that never comes to rest is written all the same, after this many periods. */
const mostPeriods = 5;

/** How long one object's change has been wanted. Times are in milliseconds on any steady clock. */
export class Grace {
  #wanted: { readonly state: string; readonly since: number; readonly first: number } | undefined;

  /** How much longer to leave it to another writer. A new `state`, of the change or the object, starts a new period. */
  leftMs(state: string, periodMs: number, now: number): number {
    if (this.#wanted?.state !== state) this.#wanted = { state, since: now, first: this.#wanted?.first ?? now };
    const { since, first } = this.#wanted;
    return Math.max(0, Math.min(since + periodMs, first + mostPeriods * periodMs) - now);
  }

  /** For when nothing is wanted any more. */
  end(): void {
    this.#wanted = undefined;
  }
}
