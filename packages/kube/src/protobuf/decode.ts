import { delimitedTag, integerTag, mix, WireError } from "./cursor.js";
import type { Cursor } from "./cursor.js";
import type { FieldPlan, MessagePlan } from "./plan.js";
import { Pool } from "./pool.js";
import type { Layout } from "./pool.js";

/** One for the thread, since one for each of a thousand clusters would outweigh their pods. */
const pool = new Pool();

/** Fields that a message is given although they are not in its bytes. */
export interface Preset {
  readonly layout: Layout;
  readonly values: readonly string[];
}

/** Gives what JSON would have held of the planned fields. Its parts are shared with other results of the same salt. */
export function decode(cursor: Cursor, end: number, plan: MessagePlan, salt = 0, preset?: Preset): unknown {
  pool.height = 0;
  pool.salt = salt;
  for (const value of preset?.values ?? []) pool.push(value);
  return pool.record(readFields(cursor, end, plan, preset?.layout ?? plan.empty), 0, pool.hash);
}

function readMessage(cursor: Cursor, end: number, plan: MessagePlan): unknown {
  const from = pool.height;
  return pool.record(readFields(cursor, end, plan, plan.empty), from, pool.hash);
}

/** Pushes the values, leaves their hash in the pool, and gives their keys. */
function readFields(cursor: Cursor, end: number, { fields, seed }: MessagePlan, start: Layout): Layout {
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
      layout = readFields(cursor, cursor.enter(end), field.message, layout);
    } else {
      const value = readField(cursor, end, field, tag);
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
  // The entries of a list or map are fields with the same tag, one after the other.
  let end: number;
  do cursor.at = end = cursor.enter(limit);
  while (field.form !== "one" && end < limit && cursor.size() === tag);

  cursor.at = start;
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

function readMany(cursor: Cursor, end: number, field: FieldPlan): unknown {
  const from = pool.height;
  let hash = field.form === "map" ? 1 : 2;
  do {
    const kept = field.form === "map" ? readEntry(cursor, end, field) : readItem(cursor, end, field);
    if (kept) hash = mix(hash, pool.hash);
  } while (cursor.at < end && cursor.size() > 0);
  return field.form === "map" ? pool.map(from, hash) : pool.list(from, hash);
}

function readItem(cursor: Cursor, limit: number, field: FieldPlan): boolean {
  if (!field.types) {
    pool.push(readValue(cursor, limit, field));
    return true;
  }
  const end = cursor.enter(limit);
  const start = cursor.at;
  const plan = field.types.get(readFirstText(cursor, end));
  cursor.at = plan ? start : end;
  if (plan) pool.push(readMessage(cursor, end, plan));
  return plan !== undefined;
}

function readEntry(cursor: Cursor, limit: number, field: FieldPlan): boolean {
  const end = cursor.enter(limit);
  const key = readFirstText(cursor, end);
  const keyHash = pool.hash;
  const wanted = field.keys?.has(key) ?? true;
  if (wanted) {
    pool.push(key);
    pool.push(cursor.seek(delimitedTag(2), end) ? readValue(cursor, end, field) : "");
    pool.hash = mix(keyHash + 1, pool.hash);
  }
  cursor.at = end;
  return wanted;
}

/** Undefined for what JSON leaves out, or gives as null. */
function readValue(cursor: Cursor, limit: number, field: FieldPlan): unknown {
  switch (field.type) {
    case "message":
      return readMessage(cursor, cursor.enter(limit), field.message);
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
    case "time":
    case "microTime":
      return readTime(cursor, cursor.enter(limit), field.type === "microTime");
  }
}

function readText(cursor: Cursor, end: number): string {
  const start = cursor.at;
  cursor.at = end;
  return pool.text(cursor, start, end);
}

function readFirstText(cursor: Cursor, end: number): string {
  return readText(cursor, cursor.seek(delimitedTag(1), end) ? cursor.enter(end) : end);
}

const moment = new Date();

/** Spelt out by hand: `toISOString` is slow, and cutting its text short would keep all of it alive. */
function readTime(cursor: Cursor, end: number, micro: boolean): string | undefined {
  if (!cursor.seek(integerTag(1), end)) return undefined;
  const seconds = cursor.integer();
  const nanos = cursor.seek(integerTag(2), end) ? cursor.integer() : 0;
  cursor.at = end;
  pool.hash = seconds | 0;
  moment.setTime(seconds * 1000);
  if (micro) return moment.toISOString().replace("000Z", `${String(Math.floor(nanos / 1000)).padStart(6, "0")}Z`);
  const ofDay = seconds - Math.floor(seconds / 86_400) * 86_400;
  spell(0, 4, moment.getUTCFullYear());
  spell(5, 7, moment.getUTCMonth() + 1);
  spell(8, 10, moment.getUTCDate());
  spell(11, 13, ofDay / 3600);
  spell(14, 16, (ofDay / 60) % 60);
  spell(17, 19, ofDay % 60);
  return String.fromCharCode(...stamp);
}

const stamp = [...Buffer.from("0000-00-00T00:00:00Z")];

function spell(start: number, end: number, value: number): void {
  for (let at = end - 1, rest = value | 0; at >= start; at--, rest = (rest / 10) | 0) stamp[at] = 0x30 + (rest % 10);
}
