import { escapeInQuotes } from "./visible.js";

export type StructuredFormat = "json" | "yaml";

export function isStructured(format: string | undefined): format is StructuredFormat {
  return format === "json" || format === "yaml";
}

export async function formatDocument(value: unknown, format: StructuredFormat): Promise<string> {
  if (format === "json") return `${escapeInQuotes(JSON.stringify(value, null, 2))}\n`;
  const { toYaml } = await import("@muster/rendering/yaml");
  return toYaml(value);
}

/** One of a series: a line of JSON, or a YAML document. */
export async function formatEvent(value: unknown, format: StructuredFormat): Promise<string> {
  return format === "json"
    ? `${escapeInQuotes(JSON.stringify(value))}\n`
    : `---\n${await formatDocument(value, format)}`;
}
