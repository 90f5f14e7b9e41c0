import { checkDecodable } from "../http/limits.js";
import { fieldsOf, parseJson } from "../text/json.js";

export interface JsonList {
  readonly metadata: unknown;
  /** One that is not JSON is undefined, and ends them. */
  readonly items: Iterable<unknown>;
}

/** Undefined for what is not a list. */
export function parseList(bytes: Buffer): JsonList | undefined {
  const { metadata, items } = fieldsOf(parseJson(bytes.toString()));
  return items === null || Array.isArray(items) ? { metadata, items: items ?? [] } : undefined;
}

/** The same for a page that is too large to parse at once: its items are parsed when asked for, `batchBytes` at a time. */
export function parseListInBatches(bytes: Buffer, batchBytes: number = 1 << 18): JsonList | undefined {
  const cuts = cutsInItems(bytes, batchBytes);
  const [open = bytes.length, close = bytes.length] = [cuts[0], cuts.at(-1)];
  checkDecodable("an answer", open + bytes.length - close);
  if (cuts.length === 0) return parseList(bytes);
  const list = parseList(Buffer.concat([bytes.subarray(0, open + 1), bytes.subarray(close)]));

  function* items(): Iterable<unknown> {
    let start = open + 1;
    for (const end of cuts.slice(1)) {
      checkDecodable("an object", end - start);
      yield* (parseJson(`[${bytes.toString("utf8", start, end)}]`) as unknown[] | undefined) ?? [undefined];
      start = end + 1;
    }
  }
  return list && { metadata: list.metadata, items: items() };
}

const [quote, backslash, comma, openBrace, closeBrace, openBracket, closeBracket] = Buffer.from('"\\,{}[]');
const itemsKey = Buffer.from('"items"');

/** Where the top-level `items` opens, some commas between its elements, and where it closes. Empty if there is none. */
function cutsInItems(bytes: Buffer, batchBytes: number): number[] {
  const cuts: number[] = [];
  let depth = 0;
  let lastString = 0;
  let lastCut: number | undefined;
  for (let at = 0; at < bytes.length; at++) {
    switch (bytes[at] ?? 0) {
      case quote:
        lastString = at;
        for (at++; at < bytes.length && bytes[at] !== quote; at++) if (bytes[at] === backslash) at++;
        break;
      case openBracket:
        if (++depth === 2 && itemsKey.equals(bytes.subarray(lastString, lastString + itemsKey.length)))
          cuts.push((lastCut = at));
        break;
      case openBrace:
        depth++;
        break;
      case comma:
        if (depth === 2 && lastCut !== undefined && at - lastCut >= batchBytes) cuts.push((lastCut = at));
        break;
      case closeBracket:
      case closeBrace:
        if (--depth === 1 && lastCut !== undefined) return [...cuts, at];
        break;
      default:
    }
  }
  return [];
}
