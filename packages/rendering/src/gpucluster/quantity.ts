/** Kubernetes quantities, exactly: `0.5Gi`, `250m`, `1e3`. */

const decimalSuffixes = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const binarySuffixes = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const billion = 10n ** 9n;

/** The digits are bounded so that no input makes the arithmetic slow. */
export const quantityPattern =
  /^\+?(?=\.?\d)(\d{0,30})(?:\.(\d{0,30}))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([-+]?\d{1,2}))?$/;

interface Quantity {
  /** Kubernetes rounds anything finer up. */
  readonly billionths: bigint;
  readonly notation: "binary" | "decimal" | "exponent";
}

function parse(text: string): Quantity {
  const match = quantityPattern.exec(text);
  if (!match) throw new RangeError(`${JSON.stringify(text)} is not a quantity`);
  const [, whole = "", fraction = "", binary, decimal = "", exponent] = match;
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(binarySuffixes.indexOf(binary ?? ""));
  const shift = 3 * decimalSuffixes.indexOf(decimal) + Number(exponent ?? 0) - fraction.length;
  const scale = 10n ** BigInt(Math.abs(shift));
  return {
    billionths: shift >= 0 ? digits * scale : (digits + scale - 1n) / scale,
    notation: binary ? "binary" : exponent ? "exponent" : "decimal",
  };
}

/** As the API server stores it in a pod template: rounded up to thousandths, with the largest suffix that is exact. */
export function canonical(text: string): string {
  const { billionths, notation } = parse(text);
  if (billionths === 0n) return "0";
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

/** Of equal ones, the first. */
export function larger(one: string, other: string | undefined): string {
  return other !== undefined && parse(other).billionths > parse(one).billionths ? other : one;
}
