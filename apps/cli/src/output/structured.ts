import { escapeInQuotes, isPlain } from "./visible.js";

export type StructuredFormat = "json" | "yaml";

export function isStructured(format: string | undefined): format is StructuredFormat {
  return format === "json" || format === "yaml";
}

export async function formatDocument(value: unknown, format: StructuredFormat): Promise<string> {
  if (format === "json") return `${escapeInQuotes(JSON.stringify(value, null, 2))}\n`;
  const { Document, visit } = await import("yaml");
  const document = new Document(value, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === "string" && !isPlain(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  return escapeInQuotes(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}

/** One of a series: a line of JSON, or a YAML document. */
export async function formatEvent(value: unknown, format: StructuredFormat): Promise<string> {
  return format === "json"
    ? `${escapeInQuotes(JSON.stringify(value))}\n`
    : `---\n${await formatDocument(value, format)}`;
}
