import { withKind } from "./client-objects.js";
import type { AnyObject } from "./client-objects.js";
import { firstDifference, formatPath } from "./difference.js";
import { mergeShapes, shapeOf } from "./fields.js";
import type { AnyObjectFields, KnownKeys, ObjectFields, Selected, Shape } from "./fields.js";
import { identityOf, kindId } from "./object.js";
import type { Identity, KubeObject, Resource } from "./object.js";
import { FieldTypeError, projectionOf, sharesSelected } from "./project.js";
import type { Projection } from "./project.js";

/** Tells whether an event matters. `before` is undefined for a creation, `after` for a deletion. */
export type ChangePredicate = (before: KubeObject | undefined, after: KubeObject | undefined) => boolean;

// Written as methods, whose parameters TypeScript compares both ways: a function of parsed JSON alone still fits.
interface OfAnyObject<Result> {
  one(object: AnyObject): Result;
  change(before: AnyObject | undefined, after: AnyObject | undefined): Result;
}

/** A `ChangePredicate` that also takes the official client's objects. */
export type EventFilter = OfAnyObject<boolean>["change"];

/** Some fields of a kind, declared once: as a type, as a projection and as a change predicate. */
export interface Selection<Input = Identity> {
  readonly kind: Kind;
  readonly shape: Shape;
  /** The selected fields and nothing else. Throws a `MalformedError` if one has the wrong type. */
  readonly project: OfAnyObject<Input>["one"];
  /** True exactly when the projections differ. */
  readonly changed: EventFilter;
  /** The path of the first selected field that differs. A creation or deletion changes `metadata.uid`. */
  readonly changedField: OfAnyObject<string | undefined>["change"];
  /** For a narrowed selection: what its predicate reads, which a cache must keep too. */
  readonly alsoReads?: readonly Selection<unknown>[];
}

/** The type that a selection gives to a rule. */
export type InputOf<S> = S extends Selection<infer Input> ? Input : never;

export interface Kind extends Resource {
  /** See `kindId`. */
  readonly id: string;
  /** Every selection made from this kind so far, which depends on what has been imported. Prefer a list of your own. */
  readonly selections: readonly Selection<unknown>[];
}

export interface KindOf<T> extends Kind {
  select<const F extends ObjectFields<T>>(fields: F & KnownKeys<F, T>): Selection<Identity & Selected<F, T>>;
}

export class MalformedError extends Error {
  override readonly name = "MalformedError";
  readonly object: Identity;
  /** The message without the object's name. */
  readonly problem: string;

  constructor(object: KubeObject, cause: FieldTypeError) {
    const problem = `${formatPath(cause.path)} ${cause.message}`;
    super(`${object.kind}/${object.metadata.name}: ${problem}`, { cause });
    this.problem = problem;
    this.object = identityOf(object);
  }
}

/** `T` describes the kind's objects, for example `V1Pod`. It serves only to check selections. */
export function defineKind<T>(resource: Resource): KindOf<T> {
  const kind: KindOf<T> = {
    ...resource,
    id: kindId(resource),
    selections: [],
    select: (fields) => createSelection(kind, shapeOf(fields as AnyObjectFields)),
  };
  return kind;
}

/** Selects fields that any kind may have, such as metadata, when the kind is not known until run time. */
export function selectFrom<const F extends AnyObjectFields>(kind: Kind, fields: F): Selection<Identity & Selected<F>> {
  return createSelection(kind, shapeOf(fields));
}

/** One selection with the fields of both. */
export function combine<A, B>(a: Selection<A>, b: Selection<B>): Selection<A & B> {
  if (a.kind.id !== b.kind.id) throw new TypeError(`Cannot combine selections of ${a.kind.id} and ${b.kind.id}`);
  return createSelection(a.kind, mergeShapes(a.shape, b.shape));
}

const identityShape = shapeOf({
  apiVersion: String,
  kind: String,
  metadata: { name: String, namespace: String, uid: String },
});

function createSelection<Input>(kind: Kind, fields: Shape): Selection<Input> {
  const shape = mergeShapes(identityShape, fields);
  // Compiled on first use: a command that asks one question needs few of them.
  let project: Projection | undefined;

  function projectObject(given: AnyObject): Input {
    const object = withKind(given, kind);
    try {
      const input = (project ??= projectionOf(shape))(object) as { metadata: { namespace?: string; uid?: string } };
      input.metadata.namespace ??= "";
      input.metadata.uid ??= "";
      return input as Input;
    } catch (error) {
      throw error instanceof FieldTypeError ? new MalformedError(object, error) : error;
    }
  }

  /** What a reader would meet: the projection, or the complaint. */
  function outcome(object: AnyObject): unknown {
    try {
      return projectObject(object);
    } catch (error) {
      if (error instanceof MalformedError) return { ...error.object, malformed: error.message };
      throw error;
    }
  }

  function changedField(before: AnyObject | undefined, after: AnyObject | undefined): string | undefined {
    if (sharesSelected(shape, before, after)) return undefined;
    if (before === undefined || after === undefined) return "metadata.uid";
    const path = firstDifference(outcome(before), outcome(after));
    return path && formatPath(path);
  }

  const selection: Selection<Input> = {
    kind,
    shape,
    project: projectObject,
    changedField,
    changed: (before, after) => changedField(before, after) !== undefined,
  };
  (kind.selections as Selection<unknown>[]).push(selection);
  return selection;
}
