import { Document, visit } from "yaml";
import type { Scalar } from "yaml";

/**
 * YAML that kubectl, the API server and any YAML 1.1 or 1.2 reader turn back into the same JSON.
 * Characters that a terminal would obey, or that a reader would refuse or take for a line break, are escaped.
 */
export function toYaml(value: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(position, node) {
      if (typeof node.value === "string") node.type = styleOf(node.value, position === "key");
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).replace(unprintable, escape);
}

/** A line feed is left out, since between double quotes it has been escaped already. */
const unprintable = /(?!\n)[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200B\uFEFF\uFFFE\uFFFF]/gu;

const keyword = /^(?:y|yes|on|true|n|no|off|false|null)$/i;

/**
 * Kubernetes follows neither version of YAML: it reads both `on` and `0o17` as something else than a string.
 * So rather than list what is unsafe, only text that starts like a word or a path goes without quotes.
 */
function styleOf(text: string, isKey: boolean): Scalar.Type {
  if (!/^[a-z/]/i.test(text) || keyword.test(text) || text.search(unprintable) !== -1) return "QUOTE_DOUBLE";
  // Some readers take `e5` for a number.
  if (/^e[-+]?\d/i.test(text)) return "QUOTE_DOUBLE";
  if (!text.includes("\n")) return "PLAIN";
  return isKey || /\s\n|\s\s$|[^\S\n]$/.test(text) ? "QUOTE_DOUBLE" : "BLOCK_LITERAL";
}

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
