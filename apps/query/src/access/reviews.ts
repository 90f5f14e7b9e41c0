import { createHash } from "node:crypto";
import { FleetError } from "@muster/api/fleet";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { Logger } from "../logger.js";
import { limits } from "../limits.js";

export type Reviews<T> = (question: unknown, ask: (signal: AbortSignal) => Promise<T>) => Promise<T>;

/** Asks the hub a few questions at a time and remembers its answers, yes or no. A failure is never remembered. */
export function createReviews<T>(kind: string, ttl: number, logger: Logger | undefined): Reviews<T> {
  const answers = new LRUCache<string, Promise<T>>({ max: limits.cachedReviews, ttl, ttlResolution: 0 });
  const slots = pLimit(limits.reviewsInFlight);

  return (question, ask) => {
    // A digest has a fixed size, and keeps no token in memory.
    const key = createHash("sha256").update(JSON.stringify(question)).digest("base64");
    const known = answers.get(key);
    if (known) return known;
    if (slots.pendingCount >= limits.queuedReviews) {
      return Promise.reject(new FleetError("resource-exhausted", `too many callers wait for a ${kind}`));
    }
    const signal = AbortSignal.timeout(limits.reviewMs);
    const answer = slots(ask, signal).catch((error: unknown) => {
      answers.delete(key);
      logger?.warn({ detail: FleetError.from(error).message }, `a ${kind} failed`);
      throw new FleetError(
        "unavailable",
        `cannot check access: a ${kind} on the hub failed; the server's log says why`,
      );
    });
    answers.set(key, answer);
    return answer;
  };
}
