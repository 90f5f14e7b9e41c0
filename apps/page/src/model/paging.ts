export interface Page<T> {
  readonly items: readonly T[];
  /** From 1. */
  readonly number: number;
  readonly last: number;
  /** How many items come before these. */
  readonly offset: number;
  readonly total: number;
}

/** Past the end, as when a list has shrunk, it is the last page. */
export function pageOf<T>(all: readonly T[], wanted: number, size: number): Page<T> {
  const last = Math.max(1, Math.ceil(all.length / size));
  const number = Math.min(wanted, last);
  const offset = (number - 1) * size;
  return { items: all.slice(offset, offset + size), number, last, offset, total: all.length };
}
