/** What aliases may add to one or more documents. */
export interface AliasBudget {
  readonly megabytes: number;
  readonly depth: number;
  /** In characters. */
  left: number;
}

export function aliasBudget(megabytes: number, depth: number): AliasBudget {
  return { megabytes, depth, left: megabytes * 1_000_000 };
}

/**
 * The parser shares what an alias names, so that it costs nothing yet. Whoever walks the value later would pay.
 * Throws a `RangeError` if the value that was parsed from `text` is over the budget.
 */
export function chargeAliases(root: unknown, text: string, budget: AliasBudget): void {
  if (!text.includes("*")) return;
  let size = 0;
  function measure(value: unknown, depth: number): void {
    size += typeof value === "string" ? value.length + 1 : 1;
    if (size - text.length > budget.left) {
      throw new RangeError(`YAML aliases expand beyond the limit of ${budget.megabytes} MB`);
    }
    if (typeof value !== "object" || value === null) return;
    if (depth >= budget.depth) {
      throw new RangeError(`through YAML aliases, values are nested deeper than the limit of ${budget.depth} levels`);
    }
    if (Array.isArray(value)) for (const item of value) measure(item, depth + 1);
    else {
      for (const [key, item] of Object.entries(value)) {
        size += key.length;
        measure(item, depth + 1);
      }
    }
  }
  measure(root, 0);
  budget.left -= Math.max(0, size - text.length);
}
