/** One line of the report. */
export interface Figure {
  readonly name: string;
  readonly unit: string;
  /** One value for each repeat. */
  readonly values: readonly number[];
  readonly against?: { readonly name: string; readonly values: readonly number[] };
  /** For the ratio of the medians, or with nothing to compare against, for the median itself. */
  readonly atMost?: number | undefined;
  readonly atLeast?: number;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export const tableHead = "| Measure | Muster | Against | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- |";

export function tableRow({ name, unit, values, against, atMost, atLeast }: Figure): string {
  const judged = median(values) / (against ? median(against.values) : 1);
  const target = atMost === undefined ? atLeast && `≥ ${atLeast}` : `≤ ${atMost}`;
  const met = judged <= (atMost ?? Infinity) && judged >= (atLeast ?? -Infinity);
  const cells = [
    name,
    spread(values, unit),
    against && `${against.name}: ${spread(against.values, unit)}`,
    against && judged.toFixed(2),
    target,
    target && (met ? "met" : "missed"),
  ];
  return `| ${cells.join(" | ")} |`;
}

function spread(values: readonly number[], unit: string): string {
  const range = values.length > 1 ? ` (${rounded(Math.min(...values))}–${rounded(Math.max(...values))})` : "";
  return `${rounded(median(values))} ${unit}${range}`;
}

function rounded(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
