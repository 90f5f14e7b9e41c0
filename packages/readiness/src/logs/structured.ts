import { isRecord } from "@muster/predicates";
import { joined } from "../core/text.js";
import { levelNamed } from "./prefixes.js";
import type { Level } from "./prefixes.js";

/** What a JSON or logfmt line says. Its other fields are left out: they may hold anything, such as a request. */
export interface Message {
  /** May have many lines. */
  readonly text: string;
  readonly level: Level | undefined;
}

type Fields = Readonly<Record<string, unknown>>;

export function decodeMessage(line: string): Message | undefined {
  const fields = line.startsWith("{") ? jsonFields(line) : logfmtFields(line);
  if (!fields) return undefined;
  // Rust's tracing puts the message one step down.
  const all = isRecord(fields.fields) ? { ...fields, ...fields.fields } : fields;
  const error = firstText(all, "error", "err", "error.message");
  const said = joined(": ", firstText(all, "msg", "message", "event", "log"), error);
  const text = joined("\n", said, firstText(all, "exc_info", "exception", "traceback"));
  // klog's JSON has no level: an error is told by its field.
  return { text, level: levelOf(all) ?? (error === undefined ? undefined : "error") };
}

function levelOf(fields: Fields): Level | undefined {
  const { level } = fields;
  // As pino and bunyan count.
  if (typeof level === "number" && level >= 10) return level >= 50 ? "error" : level >= 40 ? "warning" : "info";
  return levelNamed(firstText(fields, "level", "severity", "levelname", "lvl", "log.level"));
}

function firstText(fields: Fields, ...names: readonly string[]): string | undefined {
  return names
    .map((name) => fields[name])
    .map((value) => (isRecord(value) ? value.message : value))
    .find((value): value is string => typeof value === "string" && value !== "");
}

function jsonFields(line: string): Fields | undefined {
  const value = line.endsWith("}") ? parsed(line) : undefined;
  return isRecord(value) ? value : undefined;
}

/** Some loggers do not quote a message with spaces. It then runs to the end of the line. */
const pair = /([\w.]+)=("(?:[^"\\]|\\.)*"|(?<=\bmsg=)\S+ (?![\w.]+=).*|\S*) */gy;

function logfmtFields(line: string): Fields | undefined {
  if (!/^(?:time|ts|t|timestamp|level|lvl)=/.test(line)) return undefined;
  const pairs = [...line.matchAll(pair)].map(([, name = "", value = ""]): [string, unknown] => [
    name,
    value.startsWith('"') ? (parsed(value) ?? value.slice(1, -1)) : value,
  ]);
  return pairs.some(([name]) => ["msg", "message", "err", "error"].includes(name))
    ? Object.fromEntries(pairs)
    : undefined;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
