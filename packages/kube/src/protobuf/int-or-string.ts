import { delimitedTag, integerTag } from "./cursor.js";
import type { Cursor } from "./cursor.js";

/** Its first field says which of the next two holds the value. */
export function readIntOrString(cursor: Cursor, end: number): number | string {
  const start = cursor.at;
  const isString = cursor.seek(integerTag(1), end) && cursor.integer() === 1;
  cursor.at = start;
  let value: number | string = isString ? "" : 0;
  if (cursor.seek(isString ? delimitedTag(3) : integerTag(2), end)) {
    const textEnd = isString ? cursor.enter(end) : undefined;
    value = textEnd === undefined ? cursor.integer() : cursor.bytes.toString("utf8", cursor.at, textEnd);
  }
  cursor.at = end;
  return value;
}
