import { isRecord } from "@muster/predicates";

/**
 * Gives `old` if `fresh` is equal to it. Otherwise gives `fresh`, after putting the parts of `old` in the place of its
 * equal parts. So an update leaves little garbage, and what it did not touch can be told by comparing pointers.
 */
export function reuse<T>(fresh: T, old: unknown): T {
  // Equal strings may still be two copies.
  if (fresh === old) return old as T;
  if (Array.isArray(fresh) && Array.isArray(old)) {
    let same = fresh.length === old.length;
    for (let at = 0; at < fresh.length; at++)
      same = (fresh[at] = reuse<unknown>(fresh[at], old[at])) === old[at] && same;
    return same ? (old as T) : fresh;
  }
  if (!isRecord(fresh) || !isRecord(old)) return fresh;
  const parts: Record<string, unknown> = fresh;
  let same = true;
  let keys = 0;
  for (const key in parts) {
    keys++;
    const was = Object.hasOwn(old, key) ? old[key] : undefined;
    same = was !== undefined && (parts[key] = reuse(parts[key], was)) === was && same;
  }
  return same && keys === Object.keys(old).length ? (old as T) : fresh;
}
