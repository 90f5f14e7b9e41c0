import { asJson, timestampOf } from "./client-objects.js";
import type { Shape } from "./fields.js";
import { isRecord } from "./object.js";

/** A selected field holds another type than the selection says. */
export class FieldTypeError extends Error {
  override readonly name = "FieldTypeError";
  readonly path: (string | number)[] = [];
}

export type Projection = (value: unknown) => unknown;

/**
 * The function that builds what `Selected` describes. As in Kubernetes, null is the same as absent.
 * `read` is a part of the shape. The fields that it lacks are taken as absent.
 */
export function projectionOf(shape: Shape, read: Shape = shape): Projection {
  const readAt = (key: string): Shape | undefined =>
    "fields" in read ? read.fields.find(([name]) => name === key)?.[1] : undefined;
  const readItem = "item" in read ? read.item : undefined;
  switch (shape.type) {
    case "whole":
      return (value) => asJson(value) ?? undefined;
    case "scalar":
      return scalars[shape.absent === 0 ? "counter" : shape.of];
    case "optional":
    case "object": {
      const fields = shape.fields.map(([key, inner]) => ({
        key,
        project: readAt(key) ? projectionOf(inner, readAt(key)) : asAbsent(inner),
      }));
      const pick = (from: Readonly<Record<string, unknown>>): unknown => {
        const picked = {};
        for (const { key, project } of fields) put(picked, key, projectAt(key, project, from[key]));
        return picked;
      };
      if (shape.type === "object") return (value) => pick(asRecord(value));
      return (value) => (value === undefined || value === null ? undefined : pick(asRecord(value)));
    }
    case "list": {
      const projectItem = projectionOf(shape.item, readItem);
      return (value) => {
        const items = asList(value);
        const projected = items.map((item, at) => (item === null ? null : projectAt(at, projectItem, item)));
        return items.includes(null) ? projected.filter((item) => item !== null) : projected;
      };
    }
    case "map": {
      const projectItem = projectionOf(shape.item, readItem);
      return (value) =>
        Object.fromEntries(
          Object.entries(asRecord(value))
            .filter(([, item]) => item !== null && item !== undefined)
            .map(([key, item]) => [key, projectAt(key, projectItem, item)]),
        );
    }
    case "byType": {
      const types = shape.fields.map(([type, inner]) => ({
        type,
        project: readAt(type) && projectionOf(inner, readAt(type)),
      }));
      return (value) => {
        const items = asList(value);
        const picked = {};
        for (const { type, project } of types) {
          const item = project && items.find((candidate) => isRecord(candidate) && candidate.type === type);
          put(picked, type, project && item !== undefined ? projectAt(type, project, item) : undefined);
        }
        return picked;
      };
    }
  }
}

function put(record: Record<string, unknown>, key: string, value: unknown): void {
  // Assigning to this one key would set the prototype.
  if (key === "__proto__") Object.defineProperty(record, key, { value, enumerable: true });
  else record[key] = value;
}

function asAbsent(shape: Shape): Projection {
  const nothing = projectionOf(shape)(undefined);
  return () => nothing;
}

function textOf(value: unknown): string | undefined {
  return value instanceof Date && !Number.isNaN(value.getTime())
    ? timestampOf(value)
    : absent<string | undefined>("a string", value, undefined);
}

const scalars: Readonly<Record<"string" | "number" | "boolean" | "counter", Projection>> = {
  string: (value) => (typeof value === "string" ? value : textOf(value)),
  number: (value) => (typeof value === "number" ? value : absent("a number", value, undefined)),
  boolean: (value) => (typeof value === "boolean" ? value : absent("a boolean", value, undefined)),
  counter: (value) => (typeof value === "number" ? value : absent("a number", value, 0)),
};

/**
 * A quick test that two values are the same in all that the shape selects, which holds when they share those parts.
 * If it fails, they may still be equal.
 * @internal
 */
export function sharesSelected(shape: Shape, a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if ((shape.type !== "object" && shape.type !== "optional") || !isRecord(a) || !isRecord(b)) return false;
  for (const field of shape.fields) if (!sharesSelected(field[1], a[field[0]], b[field[0]])) return false;
  return true;
}

function projectAt(step: string | number, project: Projection, value: unknown): unknown {
  try {
    return project(value);
  } catch (error) {
    if (error instanceof FieldTypeError) error.path.unshift(step);
    throw error;
  }
}

const noFields = {};

function asRecord(value: unknown): Readonly<Record<string, unknown>> {
  return isRecord(value) ? value : absent("an object", value, noFields);
}

function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : absent("a list", value, []);
}

/** For a value that is not of the expected type, which is fine only if there is none. */
function absent<T>(expected: string, value: unknown, instead: T): T {
  if (value === undefined || value === null) return instead;
  throw new FieldTypeError(`must be ${expected}, but is ${describe(value)}`);
}

function describe(value: unknown): string {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? "an invalid date" : "a date";
  return Array.isArray(value) ? "a list" : typeof value === "object" ? "an object" : `a ${typeof value}`;
}
