/** `1 pod`, `2 pods`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Joins the parts that are there. */
export function joined(separator: string, ...parts: readonly (string | false | undefined)[]): string {
  return parts.filter((part) => part).join(separator);
}

const longestQuotation = 1000;
const quotedStart = 300;

/**
 * A cluster's own words, which can be a whole stack trace, on one line that fits in a message.
 * It is cut in the middle: Go puts what went wrong first, and Python last.
 */
export function quoted(text: string | undefined): string {
  const lines = (text ?? "").split(/[\r\n]/).map((line) => line.replaceAll("\t", " ").trim());
  const whole = lines.filter(Boolean).join(" | ");
  if (whole.length <= longestQuotation) return whole;
  const start = whole.slice(0, quotedStart).replace(/[\uD800-\uDBFF]$/, "");
  return `${start}…${whole.slice(quotedStart - longestQuotation).replace(/^[\uDC00-\uDFFF]/, "")}`;
}

/** Orders RFC 3339 timestamps of any precision. An absent one comes first. */
export function compareTimes(a: string | undefined, b: string | undefined): number {
  return (Date.parse(a ?? "") || 0) - (Date.parse(b ?? "") || 0);
}

export function latestTime(...times: readonly (string | undefined)[]): string | undefined {
  return times.reduce((latest, time) => (compareTimes(time, latest) > 0 ? time : latest), undefined);
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function wholeNumber(text: string | undefined): number | undefined {
  return text !== undefined && /^(0|[1-9]\d*)$/.test(text) ? Number(text) : undefined;
}

const mostNames = 3;

/** `gpu-1, gpu-2, gpu-3 and 5 more`. */
export function someNames(names: readonly string[]): string {
  const more = names.length - mostNames;
  return names.slice(0, mostNames).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
