import { isRecord } from "@muster/predicates";

/**
 * Gives `old` if `fresh` is equal to it. Otherwise gives `fresh`, after putting the parts of `old` in the place of its
 * equal parts. So an update leaves little garbage, and what it did not touch can be told by comparing pointers.
 */
export function reuse<T>(fresh: T, old: unknown): T {
  // Equal strings may still be two copies.
  if (fresh === old) return old as T;
  if (Array.isArray(fresh) && Array.isArray(old)) return reuseItems(fresh, old) as T;
  return isRecord(fresh) && isRecord(old) ? (reuseFields(fresh, old) as T) : fresh;
}

function reuseItems(fresh: unknown[], old: readonly unknown[]): unknown {
  let same = fresh.length === old.length;
  for (let at = 0; at < fresh.length; at++) {
    fresh[at] = reuse(fresh[at], old[at]);
    same &&= fresh[at] === old[at];
  }
  return same ? old : fresh;
}

function reuseFields(fresh: Record<string, unknown>, old: Readonly<Record<string, unknown>>): unknown {
  let same = true;
  let keys = 0;
  for (const key in fresh) {
    const was = Object.hasOwn(old, key) ? old[key] : undefined;
    const value = fresh[key];
    const kept = reuse(value, was);
    same &&= was !== undefined && kept === was;
    if (kept !== value) fresh[key] = kept;
    keys++;
  }
  if (same && keys === Object.keys(old).length) return old;
  // Its strings were taken as equal without being swapped.
  for (const key in fresh) if (typeof fresh[key] === "string" && fresh[key] === old[key]) fresh[key] = old[key];
  return fresh;
}
