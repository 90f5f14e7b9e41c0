import type { Parsed, Span } from "./parsed.js";
import { Fault } from "./fault.js";
import { limits, tooDeep } from "./limits.js";
import { hasMask, withMasksQuoted } from "./redacted.js";

/** Parses JSON documents that follow one another, as repeated runs of kubectl or jq leave them. */
export function* parseJson({ text, offset }: Span): Iterable<Parsed> {
  const content = /#.*|(\S)/g;
  for (let match = content.exec(text); match; match = content.exec(text)) {
    const { index: start, 1: opener } = match;
    if (opener === undefined) continue;
    if (opener !== "{" && opener !== "[") throw new Fault(offset + start, "not valid JSON: text after a document");
    const { end, itemOffsets } = scan({ text, offset }, start);
    yield { value: parse(text.slice(start, end), offset + start), offset: offset + start, itemOffsets };
    content.lastIndex = end;
  }
}

const [quote, backslash, openBrace, closeBrace, openBracket, closeBracket] = Buffer.from('"\\{}[]');

/** Finds where the document at `start` ends and where its items begin, and refuses deep nesting. Checks nothing else. */
function scan({ text, offset }: Span, start: number): { end: number; itemOffsets: number[] } {
  const itemOffsets: number[] = [];
  let itemDepth = text[start] === "[" ? 1 : -1;
  let lastString = 0;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) {
      lastString = at;
      at = closingQuote(text, at);
    } else if (code === openBrace || code === openBracket) {
      if (depth === itemDepth) itemOffsets.push(offset + at);
      else if (depth === 1) itemDepth = text.startsWith('"items"', lastString) ? 2 : -1;
      if (++depth > limits.depth) throw new Fault(offset + at, tooDeep);
    } else if ((code === closeBrace || code === closeBracket) && --depth === 0) {
      return { end: at + 1, itemOffsets };
    }
  }
  return { end: text.length, itemOffsets };
}

/** The end of the text, if the string is never closed. */
function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === backslash) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function parse(text: string, offset: number): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    const mended = hasMask(text) ? withMasksQuoted(text) : text;
    if (mended !== text) return parse(mended, offset);
    const { position, problem } = locate(cause.message, text);
    const last = text.trimEnd().length;
    if (position >= last) throw new Fault(offset + last, "the JSON ends in the middle; was the file cut short?");
    throw new Fault(offset + position, `not valid JSON: ${problem}`);
  }
}

/** V8 gives either a position or, in its place, ten characters on both sides. Those may be secret and are not shown. */
function locate(message: string, text: string): { position: number; problem: string } {
  const [, token, cut, excerpt = ""] =
    /^Unexpected token '(.+?)', (\.{3})?"(.*)"(?:\.{3})? is not/s.exec(message) ?? [];
  if (token !== undefined) {
    const position = text.indexOf(excerpt) + (cut ? 10 : excerpt.indexOf(token));
    return { position, problem: `unexpected ${JSON.stringify(token)}` };
  }
  const [, problem = message, position = text.length] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  return { position: Number(position), problem: problem.charAt(0).toLowerCase() + problem.slice(1) };
}
