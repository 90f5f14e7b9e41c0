import type { Mask } from "@muster/predicates";
import { delimitedTag, integerTag, mix } from "./cursor.js";
import { Layout } from "./pool.js";
import type { Message, Scalar } from "./schema.js";

/** What to read of a message. Every other field is skipped. */
export interface MessagePlan {
  /** By tag. */
  readonly fields: readonly (FieldPlan | undefined)[];
  readonly empty: Layout;
  /** Keeps like values of different messages from taking each other's slot in the pool. */
  readonly seed: number;
}

export interface FieldPlan {
  readonly key: string;
  /** Tells it from the other fields of its record. */
  readonly slot: number;
  readonly form: "one" | "list" | "map" | "inline";
  readonly type: "string" | "integer" | "boolean" | "time" | "microTime" | "quantity" | "intOrString" | "message";
  readonly keepsZero: boolean;
  readonly message: MessagePlan;
  /** The only keys of a map to keep, or the only types of condition. */
  readonly only: readonly Wanted[] | undefined;
  readonly last: LastRead;
}

export interface Wanted {
  readonly bytes: Buffer;
  /** What to read of such a condition. */
  readonly message: MessagePlan;
}

/** Where the field was last read, and what it gave. */
export interface LastRead {
  cursor: number;
  start: number;
  length: number;
  value: unknown;
  hash: number;
}

/** The schema lacks something that is selected, or has it in another form. */
export class UnplannableError extends Error {
  override readonly name = "UnplannableError";
}

const nothing: MessagePlan = { fields: [], empty: new Layout(), seed: 0 };
let plans = 0;

/** Without a mask, all that the schema has. `path` is for the error. */
export function planMessage(message: Message, mask?: Mask, path = "", firstSlot = 0): MessagePlan {
  const inlined = (message["..."]?.[1] ?? {}) as Message;
  // The schema has only some of a message's fields, so it cannot give a whole one.
  if (mask?.whole === true || mask?.values || mask?.items || mask?.types) throw new UnplannableError(path);
  for (const key of mask?.fields.keys() ?? []) {
    if (!Object.hasOwn(message, key) && !Object.hasOwn(inlined, key)) throw new UnplannableError(`${path}.${key}`);
  }

  const fields: (FieldPlan | undefined)[] = [];
  const entries = Object.entries(message);
  for (const [at, [key, [number, type, many]]] of entries.entries()) {
    const inner = mask?.fields.get(key);
    let field: Reading;
    if (key === "...") {
      const theirs = mask && { ...mask, fields: new Map([...mask.fields].filter(([name]) => name in inlined)) };
      field = { ...plain("inline", "message"), message: planMessage(inlined, theirs, path, entries.length) };
    } else if (mask && !inner) {
      continue;
    } else {
      field = planField(type, many ?? "one", inner, `${path}.${key}`);
    }
    const { form, keepsZero, only } = field;
    const tag = field.type === "integer" || field.type === "boolean" ? integerTag(number) : delimitedTag(number);
    while (fields.length < tag) fields.push(undefined);
    const slot = firstSlot + at;
    const last = { cursor: 0, start: 0, length: 0, value: undefined, hash: 0 };
    // One literal, so that all plans have one hidden class.
    fields[tag] = { key, slot, form, type: field.type, keepsZero, message: field.message, only, last };
  }
  return { fields, empty: new Layout(), seed: mix(++plans, 0) };
}

type Reading = Omit<FieldPlan, "key" | "slot" | "last">;

function plain(form: FieldPlan["form"], type: Scalar | "message"): Reading {
  const bare = type.replace("!", "") as FieldPlan["type"];
  return { form, type: bare, keepsZero: bare !== type, message: nothing, only: undefined };
}

function planField(type: Scalar | Message, form: FieldPlan["form"], mask: Mask | undefined, path: string): Reading {
  if (typeof type === "string") {
    // Whatever else a mask wants of a scalar, pruning keeps it as it is, for the projection to complain about.
    if (mask?.types) throw new UnplannableError(path);
    const named = form === "map" && mask && !mask.whole && !mask.values;
    return { ...plain(form, type), only: named ? [...mask.fields.keys()].map((key) => wanted(key)) : undefined };
  }
  const reading = plain(form, "message");
  if (form === "one" || !mask) return { ...reading, message: planMessage(type, mask, path) };
  if (form === "list" && !mask.whole && mask.items) return { ...reading, message: planMessage(type, mask.items, path) };
  if (mask.whole || !mask.types || type.type?.[0] !== 1) throw new UnplannableError(path);
  return { ...reading, only: [...mask.types].map(([name, of]) => wanted(name, planMessage(type, of, path))) };
}

function wanted(name: string, message = nothing): Wanted {
  return { bytes: Buffer.from(name), message };
}
