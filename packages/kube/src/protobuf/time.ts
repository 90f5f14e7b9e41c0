import { integerTag } from "./cursor.js";
import type { Cursor } from "./cursor.js";

const moment = new Date();

/** Spelt out by hand: `toISOString` is slow, and cutting its text short would keep all of it alive. */
export function readTime(cursor: Cursor, end: number, micro: boolean): string | undefined {
  if (!cursor.seek(integerTag(1), end)) return undefined;
  const seconds = cursor.integer();
  const nanos = cursor.seek(integerTag(2), end) ? cursor.integer() : 0;
  cursor.at = end;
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
