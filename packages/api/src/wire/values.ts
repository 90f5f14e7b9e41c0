/** Counts are summed and multiplied, and a dump can hold any number: neither must fail the list that it is in. */
export function int32(count: number): number {
  return Math.min(Math.max(Math.trunc(count) || 0, 0), 2 ** 31 - 1);
}

export function required<T>(value: T | undefined, field: string): T {
  if (value === undefined) throw new Error(`its answer has no ${field}`);
  return value;
}
