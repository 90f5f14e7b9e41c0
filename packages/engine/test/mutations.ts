// Small changes to real objects. Objects drawn from nothing would never own, select or wait for each other.
import { entry, isRecord, kindId } from "@muster/predicates";
import type { Kind, KubeObject, Shape } from "@muster/predicates";
import type { Declared } from "../src/cache/kept.js";

/** Makes each choice from numbers that fast-check drew, so that a failure replays and shrinks. */
export type Pick = <T>(among: readonly T[]) => T;

export function picker(rolls: readonly number[]): Pick {
  let next = 0;
  return (among) => among[rolls[next++ % rolls.length]! % among.length]!;
}

type Step = { key: string } | { condition: string } | "anyItem" | "anyKey";

interface Field {
  path: Step[];
  type: string;
}

function fieldsOf(shape: Shape, path: Step[] = []): Field[] {
  switch (shape.type) {
    case "whole":
      return [{ path, type: "string" }];
    case "scalar":
      return [{ path, type: shape.of }];
    case "list":
    case "map":
      return fieldsOf(shape.item, [...path, shape.type === "list" ? "anyItem" : "anyKey"]);
    default:
      return shape.fields.flatMap(([key, inner]) =>
        fieldsOf(inner, [...path, shape.type === "byType" ? { condition: key } : { key }]),
      );
  }
}

function spell(path: readonly Step[]) {
  return path.map((step) => (typeof step === "string" ? "*" : Object.values(step)[0])).join(".");
}

const identity = /^(apiVersion|kind|metadata(\.(name|namespace|uid|resourceVersion))?)$/;

function rewrite(value: unknown, [step, ...rest]: readonly Step[], pick: Pick, to: (old: unknown) => unknown): unknown {
  if (step === undefined) return to(value);
  if (step === "anyKey" || (step !== "anyItem" && "key" in step)) {
    const record = isRecord(value) ? value : {};
    const key = step === "anyKey" ? pick([...Object.keys(record), "extra"]) : step.key;
    return { ...record, [key]: rewrite(record[key], rest, pick, to) };
  }
  const items: unknown[] = Array.isArray(value) ? [...value] : [];
  const found =
    step === "anyItem"
      ? items.indexOf(pick(items))
      : items.findIndex((item) => isRecord(item) && item.type === step.condition);
  const blank = step === "anyItem" ? undefined : { type: step.condition };
  items[found < 0 ? items.length : found] = rewrite(items[found] ?? blank, rest, pick, to);
  return items.filter((item) => item !== undefined);
}

const timestamp = /^\d{4}-\d\d-\d\dT/;

/** Changes objects in the fields that rules select, to values that other objects have there. */
export class Mutator {
  readonly #donors = new Map<string, KubeObject[]>();
  readonly #fields = new Map<Kind, Field[]>();
  readonly #texts = new Map<Field, unknown[]>();

  readonly #declared: Declared;

  constructor(corpus: readonly KubeObject[], declared: Declared) {
    this.#declared = declared;
    for (const object of corpus) entry(this.#donors, kindId(object), () => []).push(object);
  }

  donors(kind: Kind): readonly KubeObject[] {
    return this.#donors.get(kind.id) ?? [];
  }

  /** One field gets another value of its type. */
  set(kind: Kind, object: KubeObject, pick: Pick) {
    const field = pick(this.#fieldsOf(kind));
    return this.#change(object, field.path, pick, (old) => {
      if (field.type === "boolean") return !old;
      if (field.type === "number") return pick([0, Number(old ?? 0) + 1, Math.max(0, Number(old ?? 2) - 1)]);
      if (old === "True" || old === "False") return old === "True" ? "False" : "True";
      const text = pick(this.#textsAt(kind, field));
      // Recent, so that rules set timers.
      return timestamp.test(String(text)) ? new Date(Date.now() - pick([0, 10_000, 100_000])).toISOString() : text;
    });
  }

  /** A field, or a block above it, goes or gets a value of the wrong type. */
  damage(kind: Kind, object: KubeObject, pick: Pick) {
    const { path } = pick(this.#fieldsOf(kind));
    const cut = pick(path.map((_, at) => path.slice(0, at + 1)).filter((start) => !identity.test(spell(start))));
    return this.#change(object, cut, pick, () => pick([undefined, undefined, undefined, null, [[]], 7]));
  }

  /** It takes over a block of another object: this is how a pod goes from ready to crashing in one step. */
  graft(kind: Kind, object: KubeObject, pick: Pick) {
    const donor = pick([...this.donors(kind), object]);
    const block = pick(["status", "status", "spec"]);
    return { what: `${block} as of ${donor.metadata.name}`, object: { ...object, [block]: donor[block] } };
  }

  #change(object: KubeObject, path: Step[], pick: Pick, to: (old: unknown) => unknown) {
    let value: unknown;
    const changed = rewrite(object, path, pick, (old) => (value = to(old))) as KubeObject;
    return { what: `${spell(path)} = ${JSON.stringify(value)}`, object: changed };
  }

  #fieldsOf(kind: Kind) {
    return entry(this.#fields, kind, () => {
      const all = this.#declared(kind).flatMap(({ shape }) => fieldsOf(shape));
      const distinct = new Map(all.map((field) => [spell(field.path), field]));
      return [...distinct].filter(([name]) => !identity.test(name)).map(([, field]) => field);
    });
  }

  #textsAt(kind: Kind, field: Field) {
    return entry(this.#texts, field, () => {
      const seen = field.path.reduce<readonly unknown[]>(
        (values, step) => values.flatMap((value) => valuesBelow(value, step)),
        this.donors(kind),
      );
      const texts = [...new Set(seen.filter((value) => typeof value === "string"))];
      if (/Time(stamp)?$|At$/.test(spell(field.path))) return [new Date(0).toISOString()];
      return texts.length > 1 ? texts : [...texts, "True", "False", "other"];
    });
  }
}

function valuesBelow(value: unknown, step: Step): unknown[] {
  if (Array.isArray(value)) {
    return value.filter((item) => typeof step === "string" || ("condition" in step && item?.type === step.condition));
  }
  if (!isRecord(value)) return [];
  return typeof step === "object" && "key" in step ? [value[step.key]] : Object.values(value);
}
