/**
 * The language of selections. A selection looks like the data that it selects:
 *
 * | Write | Get |
 * | --- | --- |
 * | `String`, `Number`, `Boolean` | the value, checked; `undefined` if absent |
 * | `counter` | a number, 0 if absent |
 * | `true` | the whole value, unchecked |
 * | `{ a: … }` | an object with just those keys; an absent one reads as empty |
 * | `optional({ a: … })` | the same, but `undefined` if absent |
 * | `[…]` | a list, empty if absent |
 * | `byType({ Ready: … })` | those entries of a list of conditions |
 * | `eachValue(…)` | a map with all its keys |
 * | `unlessHealthy(…)` | the same as without it, but absent while the object is healthy |
 */
export type Fields<T> = true | (unknown extends T ? AnyFields : FieldsOf<NonNullable<T>>);

type FieldsOf<T> = T extends string | Date
  ? StringConstructor
  : T extends number
    ? NumberConstructor | Counter
    : T extends boolean
      ? BooleanConstructor
      : T extends readonly (infer Item)[]
        ? readonly [Fields<Item>] | Marked<"byType", Readonly<Record<string, ObjectFields<Item>>>>
        : ObjectFields<T> | Marked<"optional", ObjectFields<T>> | Marked<"eachValue", Fields<T[keyof T]>>;

export type ObjectFields<T> = { readonly [Key in keyof T]?: Fields<T[Key]> };

export type AnyFields =
  | true
  | StringConstructor
  | NumberConstructor
  | BooleanConstructor
  | Counter
  | readonly [AnyFields]
  | AnyObjectFields
  | Marked<"optional", AnyObjectFields>
  | Marked<"byType", AnyObjectFields>
  | Marked<"eachValue", AnyFields>;

export interface AnyObjectFields {
  readonly [key: string]: AnyFields;
}

/** A class, so that no field name can be mistaken for a marker. */
export class Marked<Mark extends string, Inner> {
  readonly mark: Mark;
  readonly inner: Inner;

  constructor(mark: Mark, inner: Inner) {
    this.mark = mark;
    this.inner = inner;
  }
}

type Counter = Marked<"counter", 0>;

/** Kubernetes leaves zeros out, so for a counter absent and 0 are the same. Select `Number` to tell them apart. */
export const counter: Counter = new Marked("counter", 0);

/** For a block whose mere presence means something, such as `multinode: {}`. */
export function optional<const Inner>(fields: Inner): Marked<"optional", Inner> {
  return new Marked("optional", fields);
}

/** Picks conditions by their `type`. Their order, and conditions of other types, then change nothing. */
export function byType<const Inner>(fields: Inner): Marked<"byType", Inner> {
  return new Marked("byType", fields);
}

/** For a map whose keys are not known in advance. For single labels, name the keys in a plain object. */
export function eachValue<const Inner>(fields: Inner): Marked<"eachValue", Inner> {
  return new Marked("eachValue", fields);
}

/**
 * For a field that matters only when something is wrong. It reads as absent while the object is healthy, as its kind
 * defines that, so a cache need not keep it for most objects.
 */
export function unlessHealthy<const Inner>(fields: Inner): Inner {
  // Any field may be absent, so the types stay as they are.
  return new Marked("unlessHealthy", fields) as Inner;
}

/** What selecting `F` from a `T` gives. Every key is required, so that no function can assume more. */
export type Selected<F, T = unknown> = F extends true
  ? Wire<T> | undefined
  : F extends StringConstructor
    ? string | undefined
    : F extends NumberConstructor
      ? number | undefined
      : F extends BooleanConstructor
        ? boolean | undefined
        : F extends Counter
          ? number
          : F extends Marked<"optional", infer Inner>
            ? Selected<Inner, T> | undefined
            : F extends Marked<"byType", infer Inner>
              ? { readonly [Type in keyof Inner]: Selected<Inner[Type], ItemOf<T>> | undefined }
              : F extends Marked<"eachValue", infer Inner>
                ? Readonly<Record<string, NonNullable<Selected<Inner, ValueAt<T, string>>>>>
                : F extends readonly [infer Inner]
                  ? readonly NonNullable<Selected<Inner, ItemOf<T>>>[]
                  : { readonly [Key in keyof F]: Selected<F[Key], ValueAt<T, Key>> };

/** Has `never` wherever `F` names a key that `T` lacks, which TypeScript lets pass in a generic argument. */
export type KnownKeys<F, T> = unknown extends T
  ? unknown
  : F extends true | Counter | StringConstructor | NumberConstructor | BooleanConstructor
    ? unknown
    : F extends Marked<"optional", infer Inner>
      ? { inner: KnownKeys<Inner, T> }
      : F extends Marked<"byType", infer Inner>
        ? { inner: { [Type in keyof Inner]: KnownKeys<Inner[Type], ItemOf<T>> } }
        : F extends Marked<"eachValue", infer Inner>
          ? { inner: KnownKeys<Inner, ValueAt<T, string>> }
          : F extends readonly [infer Inner]
            ? readonly [KnownKeys<Inner, ItemOf<T>>]
            : { [Key in keyof F]: Key extends keyof NonNullable<T> ? KnownKeys<F[Key], NonNullable<T>[Key]> : never };

type ItemOf<T> = NonNullable<T> extends readonly (infer Item)[] ? Item : unknown;

type ValueAt<T, Key> = Key extends keyof NonNullable<T> ? NonNullable<T>[Key] : unknown;

/** `T` as it is in JSON. The official client types its timestamps as `Date`. */
export type Wire<T> = T extends Date ? string : T extends object ? { readonly [Key in keyof T]: Wire<T[Key]> } : T;

/** A selection as a closed union, for the code that walks it. */
export type Shape =
  | { readonly type: "whole" }
  | { readonly type: "scalar"; readonly of: "string" | "number" | "boolean"; readonly absent?: 0 }
  | { readonly type: "list" | "map"; readonly item: Shape }
  | { readonly type: "object" | "optional" | "byType"; readonly fields: readonly (readonly [string, Shape])[] };

/** With `ofHealthy`, it leaves out what is marked `unlessHealthy`. */
export function shapeOf(fields: AnyFields | Marked<"unlessHealthy", AnyFields>, ofHealthy = false): Shape {
  if (fields === true) return { type: "whole" };
  if (typeof fields === "function") {
    return { type: "scalar", of: fields === String ? "string" : fields === Number ? "number" : "boolean" };
  }
  if (isList(fields)) return { type: "list", item: shapeOf(fields[0], ofHealthy) };
  if (!(fields instanceof Marked)) return { type: "object", fields: shapesOf(fields, ofHealthy) };
  switch (fields.mark) {
    case "counter":
      return { type: "scalar", of: "number", absent: 0 };
    case "eachValue":
      return { type: "map", item: shapeOf(fields.inner, ofHealthy) };
    case "unlessHealthy":
      return shapeOf(fields.inner, ofHealthy);
    case "optional":
    case "byType":
      return { type: fields.mark, fields: shapesOf(fields.inner, ofHealthy) };
  }
}

function shapesOf(fields: AnyObjectFields, ofHealthy: boolean): [string, Shape][] {
  return Object.entries(fields)
    .filter(([, inner]) => !(ofHealthy && isUnlessHealthy(inner)))
    .map(([key, inner]) => [key, shapeOf(inner, ofHealthy)]);
}

function isUnlessHealthy(fields: unknown): boolean {
  return fields instanceof Marked && fields.mark === "unlessHealthy";
}

export function hasUnlessHealthy(fields: unknown): boolean {
  return typeof fields === "object" && (isUnlessHealthy(fields) || Object.values(fields ?? {}).some(hasUnlessHealthy));
}

function isList(fields: unknown): fields is readonly [AnyFields] {
  return Array.isArray(fields);
}

/** Both shapes in one. They may not read one field in two ways, since a value has one form. */
export function mergeShapes(a: Shape, b: Shape): Shape {
  if (a === b) return a;
  if (a.type === b.type) {
    if ("item" in a && "item" in b) return { type: a.type, item: mergeShapes(a.item, b.item) };
    if ("fields" in a && "fields" in b) {
      const fields = new Map(a.fields);
      for (const [key, shape] of b.fields) fields.set(key, mergeShapes(fields.get(key) ?? shape, shape));
      return { type: a.type, fields: [...fields] };
    }
    if (JSON.stringify(a) === JSON.stringify(b)) return a;
  }
  throw new TypeError(`One field is selected in two ways: ${JSON.stringify(a)} and ${JSON.stringify(b)}`);
}
