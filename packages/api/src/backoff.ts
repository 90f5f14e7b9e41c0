// Muster's only back-off. It is here because the client needs it, and this package depends on no other of Muster's.
// It is for Muster's own packages, and is not stable.

export interface BackoffLimits {
  readonly firstMs: number;
  readonly longestMs: number;
}

export interface Backoff {
  /** How long to wait after one more failure. */
  next(): number;
  reset(): void;
}

/** The wait after a failure that follows so many others. */
export function backoffMs({ firstMs, longestMs }: BackoffLimits, earlierFailures: number): number {
  return Math.min(firstMs * 2 ** earlierFailures, longestMs);
}

/** Each wait is cut by up to a half, at random, so that those who failed together do not come back together. */
export function createBackoff(limits: BackoffLimits): Backoff {
  let failures = 0;
  return {
    next: () => backoffMs(limits, failures++) * (0.5 + Math.random() / 2),
    reset() {
      failures = 0;
    },
  };
}
