import { MalformedError, UnseenError } from "@muster/predicates";

/**
 * For look-ups that only add detail to an answer that stands without them:
 * a kind that is forbidden, or a malformed bystander, then costs the detail and not the answer.
 */
export function ifVisible<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (error instanceof UnseenError || error instanceof MalformedError) return undefined;
    throw error;
  }
}

/** For kinds that a role need not cover. One that is cut off or lags still makes the answer `unknown`. */
export function unlessForbidden<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (error instanceof UnseenError && error.coverage.state === "forbidden") return undefined;
    throw error;
  }
}
