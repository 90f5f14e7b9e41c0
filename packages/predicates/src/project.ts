import type { Shape } from "./fields.js";
import { isRecord } from "./object.js";

/** A selected field holds another type than the selection says. */
export class FieldTypeError extends Error {
  override readonly name = "FieldTypeError";
  readonly path: (string | number)[] = [];
}

/** Builds what `Selected` describes. As in Kubernetes, null is the same as absent. */
export function project(shape: Shape, input: unknown): unknown {
  const value = input ?? undefined;
  switch (shape.type) {
    case "whole":
      return value;
    case "scalar":
      if (value === undefined) return shape.absent;
      if (typeof value !== shape.of) throw mismatch(`a ${shape.of}`, value);
      return value;
    case "optional":
      return value === undefined ? undefined : projectFields(shape.fields, asRecord(value));
    case "object":
      return projectFields(shape.fields, asRecord(value));
    case "list":
      return asList(value).flatMap((item, at) => (item === null ? [] : [projectAt(at, shape.item, item)]));
    case "map":
      return Object.fromEntries(
        Object.entries(asRecord(value))
          .filter(([, item]) => item !== null && item !== undefined)
          .map(([key, item]) => [key, projectAt(key, shape.item, item)]),
      );
    case "byType": {
      const items = asList(value);
      const picked: Record<string, unknown> = {};
      for (const [type, fields] of shape.fields) {
        const item = items.find((candidate) => isRecord(candidate) && candidate.type === type);
        picked[type] = item === undefined ? undefined : projectAt(type, fields, item);
      }
      return picked;
    }
  }
}

function projectFields(fields: readonly (readonly [string, Shape])[], from: Record<string, unknown>): unknown {
  const picked: Record<string, unknown> = {};
  for (const [key, shape] of fields) picked[key] = projectAt(key, shape, from[key]);
  return picked;
}

function projectAt(step: string | number, shape: Shape, value: unknown): unknown {
  try {
    return project(shape, value);
  } catch (error) {
    if (error instanceof FieldTypeError) error.path.unshift(step);
    throw error;
  }
}

function asRecord(value: unknown = {}): Record<string, unknown> {
  if (!isRecord(value)) throw mismatch("an object", value);
  return value;
}

function asList(value: unknown = []): readonly unknown[] {
  if (!Array.isArray(value)) throw mismatch("a list", value);
  return value;
}

function mismatch(expected: string, value: unknown): FieldTypeError {
  const found = Array.isArray(value) ? "a list" : typeof value === "object" ? "an object" : `a ${typeof value}`;
  return new FieldTypeError(`must be ${expected}, but is ${found}`);
}
