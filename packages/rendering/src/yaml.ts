import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE } from "js-yaml";
import type { ScalarLayout, ScalarStyle } from "js-yaml";

/**
 * YAML that kubectl, the API server and any YAML 1.1 or 1.2 reader turn back into the same JSON.
 * Characters that a terminal would obey, or that a reader would refuse or take for a line break, are escaped.
 */
export function toYaml(value: unknown): string {
  const [json] = JSON.parse(JSON.stringify([value])) as unknown[];
  const scalarStyleRules = [chooseStyle, DEFAULT_SCALAR_STYLE_RULES.fallbackToDoubleQuoted];
  return dump(json, { lineWidth: -1, scalarStyleRules }).replace(unprintable, escape);
}

function chooseStyle(layout: ScalarLayout): void {
  const { tag, value } = layout.node;
  if (tag === "tag:yaml.org,2002:str") layout.style = styleOf(value, layout.isKey);
}

/** A line feed is left out, since between double quotes it has been escaped already. */
const unprintable = /(?!\n)[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200B\uFEFF\uFFFE\uFFFF]/gu;

const keyword = /^(?:y|yes|on|true|n|no|off|false|null)$/i;

/**
 * Kubernetes follows neither version of YAML: it reads both `on` and `0o17` as something else than a string.
 * So rather than list what is unsafe, only text that starts like a word or a path goes without quotes.
 */
function styleOf(text: string, isKey: boolean): ScalarStyle {
  if (!/^[a-z/]/i.test(text) || keyword.test(text) || text.search(unprintable) !== -1)
    return SCALAR_STYLE.DOUBLE_QUOTED;
  // Some readers take `e5` for a number.
  if (/^e[-+]?\d/i.test(text)) return SCALAR_STYLE.DOUBLE_QUOTED;
  if (!text.includes("\n")) return SCALAR_STYLE.PLAIN;
  return isKey || /\s\n|\s\s$|[^\S\n]$/.test(text) ? SCALAR_STYLE.DOUBLE_QUOTED : SCALAR_STYLE.LITERAL_BLOCK;
}

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
