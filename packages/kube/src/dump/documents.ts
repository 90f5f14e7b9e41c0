import { isUtf8 } from "node:buffer";
import type { AliasBudget } from "../text/yaml-aliases.js";
import { Fault } from "./fault.js";
import { parseJson } from "./json.js";
import type { Parsed, Span } from "./parsed.js";
import type * as Yaml from "./yaml.js";

/** `kubectl cluster-info dump` prints these between its lists. */
const containerLogs = /^==== START logs for [^]*?(?:==== END logs for .*|(?![^]))/gm;

/** A file's text with plain line ends, and without what is not data. Every line keeps its number. */
export function decode(bytes: Uint8Array, path: string): string {
  const text = new TextDecoder().decode(bytes);
  if (!isUtf8(bytes) || text.includes("\0")) {
    const problem = "not UTF-8 text; convert it if it is UTF-16 (as PowerShell's > writes), or unpack it";
    throw new Fault(text.search(/[\0\uFFFD]/), problem).in(path, text);
  }
  const lines = text.replace(/\r\n?/g, "\n").replaceAll("\n\uFEFF", "\n");
  if (!lines.includes("==== START logs for ")) return lines;
  return lines.replace(containerLogs, (logs) => logs.replace(/[^\n]+/g, ""));
}

/** Every YAML and JSON document in a text, but for the empty ones. The YAML parser is loaded only if there is YAML. */
export async function* parseDocuments(text: string, budget: AliasBudget): AsyncIterable<Parsed> {
  let yaml: typeof Yaml | undefined;
  for (const section of sections(text)) {
    const { text: content } = section;
    if (/^\s*(?:\{\s*"|\[\s*\{\s*")/.test(content)) yield* parseJson(section);
    else if (/^NAME(?:SPACE)? {2,}[A-Z]/.test(content)) {
      throw new Fault(section.offset, "this is kubectl's table, not Kubernetes objects; run kubectl get with -o yaml");
    } else {
      yaml ??= await import("./yaml.js");
      for (const parsed of yaml.parseYaml(section, budget)) if ((parsed.value ?? null) !== null) yield parsed;
    }
  }
}

/** What lies between document markers, from its first line of content on. */
function* sections(text: string): Iterable<Span> {
  let start = 0;
  for (const { 0: marker, index } of text.matchAll(/(?:^|\n)(?:---|\.\.\.)(?=\s|$)|$/g)) {
    // The line break belongs to the section, since a block scalar keeps it.
    const section = text.slice(start, marker.startsWith("\n") ? index + 1 : index);
    const content = section.search(/(?<=^|\n)(?!%)[ \t]*[^\s#]/);
    if (content !== -1) yield { text: section.slice(content), offset: start + content };
    start = index + marker.length;
  }
}
