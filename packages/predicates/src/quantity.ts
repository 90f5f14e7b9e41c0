const decimalSuffixes = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const binarySuffixes = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/** The digits are bounded so that no input makes the arithmetic slow. */
const pattern = /^([-+]?)(?=\.?\d)(\d{0,30})(?:\.(\d{0,30}))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([-+]?\d{1,2}))?$/;

/** A Kubernetes quantity, exactly: `0.5Gi`, `250m`, `1e3`. */
export interface Quantity {
  /** Kubernetes rounds anything finer up. */
  readonly billionths: bigint;
  readonly notation: "binary" | "decimal" | "exponent";
}

/** Undefined if the text is no quantity. */
export function parseQuantity(text: string): Quantity | undefined {
  const match = pattern.exec(text);
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", binary, decimal = "", exponent] = match;
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(binarySuffixes.indexOf(binary ?? ""));
  const shift = 3 * decimalSuffixes.indexOf(decimal) + Number(exponent ?? 0) - fraction.length;
  const scale = 10n ** BigInt(Math.abs(shift));
  const size = shift >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return { billionths: sign === "-" ? -size : size, notation: binary ? "binary" : exponent ? "exponent" : "decimal" };
}

/** A quantity to a float's precision. NaN if it is none, so that it compares as neither more nor less. */
export function amountOf(quantity: unknown): number {
  if (typeof quantity === "number") return quantity;
  const parsed = typeof quantity === "string" ? parseQuantity(quantity) : undefined;
  return parsed ? Number(`${parsed.billionths}e-9`) : NaN;
}

/** As the API server stores it in a pod template: rounded up to thousandths, with the largest suffix that is exact. */
export function formatQuantity({ billionths, notation }: Quantity): string {
  if (billionths === 0n) return "0";
  if (billionths < 0n) return `-${formatQuantity({ billionths: -billionths, notation })}`;
  const billion = 10n ** 9n;
  const rounded = ((billionths + 999_999n) / 1_000_000n) * 1_000_000n;
  if (notation === "binary" && rounded % billion === 0n && rounded >= 1024n * billion) {
    const [amount, steps] = divideOut(rounded / billion, 1024n, binarySuffixes.length - 1);
    return `${amount}${binarySuffixes[steps] ?? ""}`;
  }
  const [amount, steps] = divideOut(rounded, 1000n, decimalSuffixes.length - 1);
  const power = 3 * steps - 9;
  return notation === "exponent" && power !== 0 ? `${amount}e${power}` : `${amount}${decimalSuffixes[steps] ?? ""}`;
}

function divideOut(value: bigint, base: bigint, mostSteps: number): [amount: bigint, steps: number] {
  let [amount, steps] = [value, 0];
  for (; steps < mostSteps && amount % base === 0n; steps++) amount /= base;
  return [amount, steps];
}
