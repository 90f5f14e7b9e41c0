// Tells whether bytes would decode to what an earlier decoding gave, without building anything. Most of an update does.
// After a yes the cursor is past the bytes; after a no it is anywhere. A no only costs time, so a doubt gives a no.
import { delimitedTag } from "./cursor.js";
import type { Cursor } from "./cursor.js";
import { readIntOrString } from "./int-or-string.js";
import type { FieldPlan, MessagePlan } from "./plan.js";
import { readTime } from "./time.js";

export type Parts = Readonly<Record<string, unknown>>;

const changed = -1;

/** `old` has `preset` fields more than its bytes had. */
export function isUnchangedMessage(cursor: Cursor, end: number, plan: MessagePlan, old: unknown, preset = 0): boolean {
  if (typeof old !== "object" || old === null) return false;
  const count = countUnchanged(cursor, end, plan, old as Parts);
  if (count === changed) return false;
  let left = count + preset;
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Counts without making a list.
  for (const _ in old) left--;
  return left === 0;
}

/** How many fields the message has, if `old` has all of them. */
function countUnchanged(cursor: Cursor, end: number, { fields }: MessagePlan, old: Parts): number {
  let count = 0;
  while (cursor.at < end) {
    const tag = cursor.size();
    const field = tag < fields.length ? fields[tag] : undefined;
    if (field === undefined) {
      cursor.skip(tag, end);
    } else if (field.form === "inline") {
      const more = countUnchanged(cursor, cursor.enter(end), field.message, old);
      if (more === changed) return changed;
      count += more;
    } else {
      const was = old[field.key];
      if (!isUnchanged(cursor, end, field, tag, was)) return changed;
      if (was !== undefined) count++;
    }
  }
  return cursor.at === end ? count : changed;
}

export function isUnchanged(cursor: Cursor, limit: number, field: FieldPlan, tag: number, old: unknown): boolean {
  if (field.form === "one") return isUnchangedValue(cursor, limit, field, old);
  if (field.form === "list") return Array.isArray(old) && isUnchangedList(cursor, limit, field, tag, old);
  return typeof old === "object" && old !== null && isUnchangedMap(cursor, limit, field, tag, old as Parts);
}

function isUnchangedList(cursor: Cursor, limit: number, field: FieldPlan, tag: number, old: unknown[]): boolean {
  let count = 0;
  do {
    if (field.only) {
      const end = cursor.enter(limit);
      const type = cursor.nameAmong(field.only, end);
      if (type && !isUnchangedMessage(cursor, end, type.message, old[count++])) return false;
      cursor.at = end;
    } else if (!isUnchangedValue(cursor, limit, field, old[count++])) {
      return false;
    }
  } while (cursor.takes(tag, limit));
  return count === old.length;
}

function isUnchangedMap(cursor: Cursor, limit: number, field: FieldPlan, tag: number, old: Parts): boolean {
  const keys = Object.keys(old);
  let count = 0;
  do {
    const end = cursor.enter(limit);
    if (!field.only || cursor.nameAmong(field.only, end)) {
      const key = keys[count++];
      if (key === undefined || !isText(cursor, cursor.enterFirst(end), key)) return false;
      const hasValue = cursor.seek(delimitedTag(2), end);
      if (hasValue ? !isUnchangedValue(cursor, end, field, old[key]) : old[key] !== "") return false;
    }
    cursor.at = end;
  } while (cursor.takes(tag, limit));
  return count === keys.length;
}

function isUnchangedValue(cursor: Cursor, limit: number, field: FieldPlan, old: unknown): boolean {
  if (field.type === "integer" || field.type === "boolean") {
    const value = cursor.integer();
    if (value === 0 && !field.keepsZero) return old === undefined;
    return old === (field.type === "integer" ? value : value !== 0);
  }
  const end = cursor.enter(limit);
  switch (field.type) {
    case "message":
      return isUnchangedMessage(cursor, end, field.message, old);
    case "string":
      return end > cursor.at || field.keepsZero ? isText(cursor, end, old) : old === undefined;
    case "quantity": {
      const same = isText(cursor, cursor.enterFirst(end), old);
      cursor.at = end;
      return same;
    }
    case "intOrString":
      return old === readIntOrString(cursor, end);
    case "time":
    case "microTime":
      return old === readTime(cursor, end, field.type === "microTime");
  }
}

function isText(cursor: Cursor, end: number, old: unknown): boolean {
  const start = cursor.at;
  cursor.at = end;
  if (typeof old !== "string") return false;
  return old.length < end - start ? old === cursor.bytes.toString("utf8", start, end) : cursor.spells(old, start, end);
}
