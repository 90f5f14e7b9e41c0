import { isRecord } from "./object.js";

export type Path = readonly (string | number)[];

const here: Path = [];

/** The way to the first place where two JSON-like values differ; undefined if they are equal. */
export function firstDifference(a: unknown, b: unknown): Path | undefined {
  if (typeof a !== "object") return Object.is(a, b) ? undefined : here;
  if (a === b) return undefined;
  if (Array.isArray(a) && Array.isArray(b)) {
    if (a.length !== b.length) return here;
    for (let at = 0; at < a.length; at++) {
      const rest = firstDifference(a[at], b[at]);
      if (rest) return [at, ...rest];
    }
    return undefined;
  }
  // A Map, a Date or an Error keeps its content where keys do not show it, so only plain objects can be equal.
  if (!isPlain(a) || !isPlain(b)) return here;
  for (const key in a) {
    const rest = firstDifference(a[key], Object.hasOwn(b, key) ? b[key] : undefined);
    if (rest) return [key, ...rest];
  }
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return [key];
  return undefined;
}

export function deepEqual(a: unknown, b: unknown): boolean {
  return firstDifference(a, b) === undefined;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
}

/** `status.containerStatuses[0].ready`, or `metadata.labels["nvidia.com/gpu.present"]`. */
export function formatPath(path: Path): string {
  return path
    .map((step) => (typeof step === "string" && /^[a-z]\w*$/i.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`))
    .join("")
    .replace(/^\./, "");
}
