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
