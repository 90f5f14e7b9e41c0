/** Work on a shorter list is done again sooner than it is found. */
export const longList = 32;
const mostRemembered = 4;

export function haveSameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/**
 * In an outage thousands of pods each look at the same thousands of nodes. Returns a function that does the work on a
 * long list once for each `variant`, which must hold whatever else the work depends on. Only the latest few answers are
 * remembered, and only for as long as the list's first item is in use.
 */
export function rememberByItems<T>(): (list: readonly unknown[], variant: string, work: () => T) => T {
  const byFirst = new WeakMap<object, { list: readonly unknown[]; variant: string; answer: T }[]>();
  return (list, variant, work) => {
    const [first] = list;
    if (list.length < longList || typeof first !== "object" || first === null) return work();
    const recent = byFirst.get(first) ?? [];
    const known = recent.find((one) => one.variant === variant && haveSameItems(one.list, list));
    if (known) return known.answer;
    const answer = work();
    byFirst.set(first, [{ list: list.slice(), variant, answer }, ...recent].slice(0, mostRemembered));
    return answer;
  };
}
