import { withKind } from "./client-objects.js";
import type { AnyObject } from "./client-objects.js";
import { firstDifference, formatPath } from "./difference.js";
import { hasUnlessHealthy, mergeShapes, shapeOf } from "./fields.js";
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
  /** What it reads of a healthy object, if that is less. @internal */
  readonly healthyShape?: Shape | undefined;
  /** The selected fields and nothing else. Throws a `MalformedError` if one has the wrong type. */
  readonly project: OfAnyObject<Input>["one"];
  /** True exactly when the projections differ. */
  readonly changed: EventFilter;
  /** The path of the first selected field that differs. A creation or deletion changes `metadata.uid`. */
  readonly changedField: OfAnyObject<string | undefined>["change"];
  /** What a cache must keep too: that which decides whether it applies, such as a narrowed selection's predicate. */
  readonly alsoReads?: readonly Selection<unknown>[];
}

/** The type that a selection gives to a rule. */
export type InputOf<S> = S extends Selection<infer Input> ? Input : never;

export interface Kind extends Resource {
  /** See `kindId`. */
  readonly id: string;
  /** Every selection made from this kind so far, which depends on what has been imported. Prefer a list of your own. */
  readonly selections: readonly Selection<unknown>[];
  /** Without it, no object of the kind counts as healthy. */
  readonly health?: Health | undefined;
}

/** Tells the objects that nothing is wrong with, for `unlessHealthy`. */
export interface Health {
  readonly selection: Selection<unknown>;
  readonly test: (object: AnyObject) => boolean;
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
    health: undefined,
    select: (fields) => selectFrom(kind, fields as AnyObjectFields) as never,
  };
  return kind;
}

/** Says which objects of a newly defined kind are healthy, before anything is selected from it. A malformed one is not. */
export function withHealth<T, const F extends ObjectFields<T>>(
  kind: KindOf<T>,
  fields: F & KnownKeys<F, T>,
  isHealthy: (input: Identity & Selected<F, T>) => boolean,
): KindOf<T> {
  const selection = kind.select<F>(fields);
  function test(object: AnyObject): boolean {
    try {
      return isHealthy(selection.project(object));
    } catch (error) {
      if (error instanceof MalformedError) return false;
      throw error;
    }
  }
  return Object.assign(kind, { health: { selection, test } });
}

/** Selects fields that any kind may have, such as metadata, when the kind is not known until run time. */
export function selectFrom<const F extends AnyObjectFields>(kind: Kind, fields: F): Selection<Identity & Selected<F>> {
  return createSelection(kind, shapeOf(fields), hasUnlessHealthy(fields) ? shapeOf(fields, true) : undefined);
}

/** One selection with the fields of both. */
export function combine<A, B>(a: Selection<A>, b: Selection<B>): Selection<A & B> {
  if (a.kind.id !== b.kind.id) throw new TypeError(`Cannot combine selections of ${a.kind.id} and ${b.kind.id}`);
  const ofHealthy =
    (a.healthyShape ?? b.healthyShape) && mergeShapes(a.healthyShape ?? a.shape, b.healthyShape ?? b.shape);
  return createSelection(a.kind, mergeShapes(a.shape, b.shape), ofHealthy);
}

const identityShape = shapeOf({
  apiVersion: String,
  kind: String,
  metadata: { name: String, namespace: String, uid: String },
});

function createSelection<Input>(kind: Kind, fields: Shape, ofHealthy: Shape | undefined): Selection<Input> {
  const shape = mergeShapes(identityShape, fields);
  const health = ofHealthy && kind.health;
  const healthyShape = health && mergeShapes(identityShape, ofHealthy);
  // Made on first use: a command that asks one question needs few of them.
  let projectAny: Projection | undefined;
  let projectHealthy: Projection | undefined;

  function projectObject(given: AnyObject): Input {
    const object = withKind(given, kind);
    const project = health?.test(object)
      ? (projectHealthy ??= projectionOf(shape, healthyShape))
      : (projectAny ??= projectionOf(shape));
    try {
      const input = project(object) as { metadata: { namespace?: string; uid?: string } };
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
    const mayDiffer =
      !sharesSelected(shape, before, after) || (health && !sharesSelected(health.selection.shape, before, after));
    if (!mayDiffer) return undefined;
    if (before === undefined || after === undefined) return "metadata.uid";
    const path = firstDifference(outcome(before), outcome(after));
    return path && formatPath(path);
  }

  const selection: Selection<Input> = {
    kind,
    shape,
    healthyShape,
    alsoReads: health && [health.selection],
    project: projectObject,
    changedField,
    changed: (before, after) => changedField(before, after) !== undefined,
  };
  (kind.selections as Selection<unknown>[]).push(selection);
  return selection;
}
