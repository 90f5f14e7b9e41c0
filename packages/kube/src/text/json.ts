import { isRecord } from "@muster/predicates";

// Lenient readers for the few fields of the API's own envelopes. A schema library would cost every worker 0.1 s.

export type Fields = Readonly<Record<string, unknown>>;

/** Undefined for what is not JSON. The parser's own error would quote the text, which may be secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

export function listOf<T>(value: unknown, read: (item: unknown) => T): T[] {
  return Array.isArray(value) ? value.map((item) => read(item)) : [];
}
