import { delimitedTag, mix, WireError } from "./cursor.js";
import type { Cursor } from "./cursor.js";
import { readIntOrString } from "./int-or-string.js";
import type { FieldPlan, MessagePlan } from "./plan.js";
import { Pool } from "./pool.js";
import type { Layout } from "./pool.js";
import { readTime } from "./time.js";
import { isUnchanged, isUnchangedMessage } from "./unchanged.js";
import type { Parts } from "./unchanged.js";

/** One for the thread, since one for each of a thousand clusters would outweigh their pods. */
const pool = new Pool();

/** Fields that a message is given although they are not in its bytes. */
export interface Preset {
  readonly layout: Layout;
  readonly values: readonly string[];
}

/**
 * Gives what JSON would have held of the planned fields. Its parts are shared with other results of the same salt.
 * Whatever has not changed since the `old` result is that result's very part, so pointers tell what an update touched.
 */
export function decode(
  cursor: Cursor,
  end: number,
  plan: MessagePlan,
  salt = 0,
  preset?: Preset,
  old?: Parts,
): unknown {
  const start = cursor.at;
  if (old && isUnchangedMessage(cursor, end, plan, old, preset?.values.length)) return old;
  cursor.at = start;
  pool.height = 0;
  pool.salt = salt;
  for (const value of preset?.values ?? []) pool.push(value);
  return pool.record(readFields(cursor, end, plan, preset?.layout ?? plan.empty, old), 0, pool.hash);
}

function readMessage(cursor: Cursor, end: number, plan: MessagePlan, old: unknown): unknown {
  const from = pool.height;
  return pool.record(readFields(cursor, end, plan, plan.empty, old as Parts | undefined), from, pool.hash);
}

/** Pushes the values, leaves their hash in the pool, and gives their keys. */
function readFields(cursor: Cursor, end: number, { fields, seed }: MessagePlan, start: Layout, old?: Parts): Layout {
  let layout = start;
  let hash = seed;
  while (cursor.at < end) {
    const tag = cursor.size();
    const field = tag < fields.length ? fields[tag] : undefined;
    if (field === undefined) {
      cursor.skip(tag, end);
      continue;
    }
    if (field.form === "inline") {
      layout = readFields(cursor, cursor.enter(end), field.message, layout, old);
    } else {
      const was = old?.[field.key];
      const value = was === undefined ? readField(cursor, end, field, tag) : readAgain(cursor, end, field, tag, was);
      if (value === undefined) continue;
      pool.push(value);
      layout = layout.with(field.slot, field.key);
    }
    hash = mix(hash + tag, pool.hash);
  }
  if (cursor.at > end) throw new WireError();
  pool.hash = hash;
  return layout;
}

/** In a list, an object's neighbour is often of the same workload. What is byte for byte the same is not read again. */
function readField(cursor: Cursor, limit: number, field: FieldPlan, tag: number): unknown {
  if (field.type === "integer" || field.type === "boolean") return readValue(cursor, limit, field);
  const { last } = field;
  const start = cursor.at;
  const end = cursor.endOfField(tag, limit, field.form !== "one");
  if (last.cursor !== cursor.id || last.length !== end - start || !cursor.repeats(last.start, last.length)) {
    last.value = field.form === "one" ? readValue(cursor, end, field) : readMany(cursor, end, field);
    last.hash = pool.hash;
    last.cursor = cursor.id;
    last.start = start;
    last.length = end - start;
  }
  cursor.at = end;
  pool.hash = last.hash;
  return last.value;
}

function readAgain(cursor: Cursor, limit: number, field: FieldPlan, tag: number, old: unknown): unknown {
  const start = cursor.at;
  if (isUnchanged(cursor, limit, field, tag, old)) {
    // Its own hash is not known. With a fixed one, objects that are updated alike still share the result.
    pool.hash = tag;
    return old;
  }
  cursor.at = start;
  if (field.form === "one") return readValue(cursor, limit, field, old);
  return readMany(cursor, cursor.endOfField(tag, limit, true), field, old as readonly unknown[]);
}

function readMany(cursor: Cursor, end: number, field: FieldPlan, old?: readonly unknown[]): unknown {
  const from = pool.height;
  let hash = field.form === "map" ? 1 : 2;
  do {
    const kept =
      field.form === "map" ? readEntry(cursor, end, field) : readItem(cursor, end, field, old?.[pool.height - from]);
    if (kept) hash = mix(hash, pool.hash);
  } while (cursor.at < end && cursor.size() > 0);
  return field.form === "map" ? pool.map(from, hash) : pool.list(from, hash);
}

function readItem(cursor: Cursor, limit: number, field: FieldPlan, old: unknown): boolean {
  if (!field.only) {
    pool.push(readValue(cursor, limit, field, old));
    return true;
  }
  const end = cursor.enter(limit);
  const type = cursor.nameAmong(field.only, end);
  if (type) pool.push(readMessage(cursor, end, type.message, old));
  cursor.at = end;
  return type !== undefined;
}

function readEntry(cursor: Cursor, limit: number, field: FieldPlan): boolean {
  const end = cursor.enter(limit);
  const wanted = !field.only || cursor.nameAmong(field.only, end) !== undefined;
  if (wanted) {
    pool.push(readFirstText(cursor, end));
    const keyHash = pool.hash;
    pool.push(cursor.seek(delimitedTag(2), end) ? readValue(cursor, end, field) : "");
    pool.hash = mix(keyHash + 1, pool.hash);
  }
  cursor.at = end;
  return wanted;
}

/** Undefined for what JSON leaves out, or gives as null. */
function readValue(cursor: Cursor, limit: number, field: FieldPlan, old?: unknown): unknown {
  switch (field.type) {
    case "message":
      return readMessage(cursor, cursor.enter(limit), field.message, old);
    case "string": {
      const end = cursor.enter(limit);
      return end > cursor.at || field.keepsZero ? readText(cursor, end) : undefined;
    }
    case "integer":
    case "boolean": {
      const value = cursor.integer();
      pool.hash = value | 0;
      if (value === 0 && !field.keepsZero) return undefined;
      return field.type === "integer" ? value : value !== 0;
    }
    case "quantity": {
      const end = cursor.enter(limit);
      const text = readFirstText(cursor, end);
      cursor.at = end;
      return text;
    }
    case "intOrString": {
      const end = cursor.enter(limit);
      pool.hash = cursor.hash(cursor.at, end);
      return readIntOrString(cursor, end);
    }
    case "time":
    case "microTime": {
      const end = cursor.enter(limit);
      pool.hash = cursor.hash(cursor.at, end);
      return readTime(cursor, end, field.type === "microTime");
    }
  }
}

function readText(cursor: Cursor, end: number): string {
  const start = cursor.at;
  cursor.at = end;
  return pool.text(cursor, start, end);
}

function readFirstText(cursor: Cursor, end: number): string {
  return readText(cursor, cursor.enterFirst(end));
}
