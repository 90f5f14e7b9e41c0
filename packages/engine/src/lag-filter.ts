import type { Verdict } from "@muster/readiness/rules";
import type { Row } from "./rows.js";

/** How long one watch may be ahead of another, or an operator behind its children, before that means anything. */
export const lagMs = 3000;

interface Filtered {
  readonly row: Row | undefined;
  /** Set while something is being held back. */
  readonly againInMs?: number;
}

/**
 * Keeps from one object's watchers what may only be lag, until it has lasted: drift, and a verdict that says so of
 * itself. No field tells when either began, so a rule cannot wait for that.
 */
export class LagFilter {
  #lagsSince: number | undefined;
  #driftsSince: number | undefined;
  /** What the object's status claimed when it last drifted. While that stands, its operator is known to be behind. */
  #staleClaim: boolean | undefined;

  filter(previous: Row | undefined, next: { row: Row; verdict: Verdict } | undefined, now: number): Filtered {
    const row = next?.row;
    const before = previous?.uid === row?.uid && previous?.status.state !== "unknown" ? previous : undefined;
    const lags = before?.status.ready && next?.verdict.mayBeLag && next.verdict.generation === before.status.generation;
    this.#lagsSince = lags ? (this.#lagsSince ?? now) : undefined;
    const claim = next?.verdict.claimsReady ?? this.#staleClaim;
    if (previous?.uid !== row?.uid || claim !== this.#staleClaim) this.#staleClaim = undefined;
    const isNews = before && row?.status.drift && this.#staleClaim === undefined;
    // Drift one way and drift the other way are two things.
    const turned = !lags && before?.status.ready !== row?.status.ready;
    this.#driftsSince = isNews ? ((turned ? undefined : this.#driftsSince) ?? now) : undefined;

    const left = (since: number | undefined): number => (since === undefined ? 0 : since + lagMs - now);
    if (left(this.#lagsSince) > 0) return { row: previous, againInMs: left(this.#lagsSince) };
    if (row && left(this.#driftsSince) > 0)
      return { row: { ...row, status: { ...row.status, drift: false } }, againInMs: left(this.#driftsSince) };
    if (row?.status.drift) this.#staleClaim = !row.status.ready;
    return { row };
  }
}
