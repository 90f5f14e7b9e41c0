import { parseSelector } from "./label-selector.js";
import type { Row } from "./rows.js";

/** Whatever is left out or empty matches everything. */
export interface RowFilter {
  readonly namespace?: string | undefined;
  readonly name?: string | undefined;
  readonly labelSelector?: string | undefined;
  readonly notReady?: boolean | undefined;
}

/** Throws a `SelectorError` for a bad label selector. */
export function rowTest({ namespace, name, labelSelector, notReady }: RowFilter): (row: Row) => boolean {
  const hasLabels = parseSelector(labelSelector);
  return ({ status: { ref, ready }, labels }) =>
    (!namespace || ref.namespace === namespace) &&
    (!name || ref.name === name) &&
    !(notReady && ready) &&
    hasLabels(labels);
}
