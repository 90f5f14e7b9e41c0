import { loadAll, YAMLException } from "js-yaml";
import { isRecord } from "@muster/predicates";
import type { Parsed, Span } from "./parsed.js";
import { chargeAliases } from "../text/yaml-aliases.js";
import type { AliasBudget } from "../text/yaml-aliases.js";
import { mistakeBefore } from "../text/yaml-mistakes.js";
import { Fault } from "./fault.js";
import { limits, megabyte, tooDeep } from "./limits.js";
import { hasMask, parseMaskedYaml } from "./redacted.js";
import { readingSchema } from "./scalars.js";

/** Parses what lies between two document markers. */
export function* parseYaml(section: Span, budget: AliasBudget): Iterable<Parsed> {
  for (const document of splitAppended(section)) {
    yield parseList(document, budget) ?? { value: parse(document, budget), offset: document.offset };
  }
}

function slice({ text, offset }: Span, start: number, end?: number): Span {
  return { text: text.slice(start, end), offset: offset + start };
}

/**
 * `kubectl get -o yaml >> file` writes no `---`. Read as one document with repeated keys, all but the last output would
 * be lost, so another one starts where the first key comes again after a whole object.
 */
function* splitAppended(section: Span): Iterable<Span> {
  const keys = new Set<string>();
  let start = 0;
  for (const { 1: key = "", index } of section.text.matchAll(/(?<=^|\n)(apiVersion|kind|metadata|items):(?=\s)/g)) {
    const whole = keys.has("apiVersion") && keys.has("kind") && keys.size > 2;
    if (whole && (key === "apiVersion" || key === "kind")) {
      yield slice(section, start, index);
      start = index;
      keys.clear();
    }
    keys.add(key);
  }
  yield slice(section, start);
}

/** Parses a list item by item, which bounds memory and gives each item a line. Undefined if that cannot be done. */
function parseList(document: Span, budget: AliasBudget): Parsed | undefined {
  const { text, offset } = document;
  const head = /(?<=^|\n)items: *\n(?=( *)-\s)/.exec(text);
  if (!head) return undefined;
  const itemsStart = head.index + head[0].length;
  const body = text.slice(itemsStart - 1);
  const bodyEnd = body.search(/\n(?![\s#]|-\s)|$/);
  const tail = slice(document, itemsStart + bodyEnd);
  if (/(?:^|\n)items:/.test(tail.text)) return undefined;
  const dashes = body.slice(0, bodyEnd).matchAll(new RegExp(`\\n${head[1] ?? ""}-(?=\\s|$)`, "g"));
  const starts = Array.from(dashes, ({ index }) => itemsStart + index);

  const { left } = budget;
  try {
    const before = parse(slice(document, 0, head.index), budget) ?? {};
    const items = starts.flatMap((start, index) =>
      parse(slice(document, start, starts[index + 1] ?? itemsStart + bodyEnd), budget),
    );
    const after = parse(tail, budget) ?? {};
    if (!isRecord(before) || !isRecord(after)) return undefined;
    return { value: { ...before, items, ...after }, offset, itemOffsets: starts.map((start) => offset + start) };
  } catch (error) {
    const refersToAnotherItem = error instanceof Fault && error.message.includes("unidentified alias");
    if (!refersToAnotherItem) throw error;
    budget.left = left;
    return undefined;
  }
}

const options = { schema: readingSchema, json: true, maxDepth: limits.depth, maxTotalMergeKeys: megabyte };

function parse({ text, offset }: Span, budget: AliasBudget): unknown {
  const parseText = (plain: string): unknown => parsePlain({ text: plain, offset }, budget);
  return hasMask(text) ? parseMaskedYaml(text, parseText) : parseText(text);
}

function parsePlain({ text, offset }: Span, budget: AliasBudget): unknown {
  if (text.length > limits.yamlMegabytes * megabyte) {
    throw new Fault(offset, `this YAML document is larger than the limit of ${limits.yamlMegabytes} MB; use JSON`);
  }
  try {
    const [value] = loadAll(text, options);
    chargeAliases(value, text, budget);
    return value;
  } catch (cause) {
    if (cause instanceof RangeError) throw new Fault(offset, cause.message, { cause });
    if (!(cause instanceof YAMLException)) throw cause;
    const position = Math.min(cause.mark?.position ?? 0, text.trimEnd().length);
    if (cause.reason.includes("maxDepth")) throw new Fault(offset + position, tooDeep, { cause });
    const { at, problem } = mistakeBefore(position, text) ?? { at: position, problem: cause.reason };
    throw new Fault(offset + at, `not valid YAML: ${problem}`, { cause });
  }
}
