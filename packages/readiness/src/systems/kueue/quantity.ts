const powersOf10: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** A Kubernetes quantity, to a float's precision. NaN if it is none, so that it compares as neither more nor less. */
export function amountOf(quantity: unknown): number {
  if (typeof quantity === "number") return quantity;
  const match =
    typeof quantity === "string" && /^([+-]?[\d.]+(?:[eE][+-]?\d+)?)(?:([KMGTPE])i|([numkMGTPE]))?$/.exec(quantity);
  if (!match) return NaN;
  const [, number, binary, decimal = ""] = match;
  return Number(number) * (binary ? 1024 ** ("KMGTPE".indexOf(binary) + 1) : 10 ** (powersOf10[decimal] ?? 0));
}
