// The build copies what this file imports into it, so that the package installs without @muster/predicates.
import { formatQuantity, parseQuantity } from "@muster/predicates";
import type { Quantity } from "@muster/predicates";

/** Requests and limits are never negative. */
export function isResourceQuantity(text: string): boolean {
  return !text.startsWith("-") && parseQuantity(text) !== undefined;
}

function parse(text: string): Quantity {
  const quantity = parseQuantity(text);
  if (!quantity) throw new RangeError(`${JSON.stringify(text)} is not a quantity`);
  return quantity;
}

/** As the API server stores it. */
export function canonical(text: string): string {
  return formatQuantity(parse(text));
}

/** Of equal ones, the first. */
export function larger(one: string, other: string | undefined): string {
  return other !== undefined && parse(other).billionths > parse(one).billionths ? other : one;
}
