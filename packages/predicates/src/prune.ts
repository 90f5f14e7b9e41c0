import type { Path } from "./difference.js";
import { entry } from "./entry.js";
import type { Shape } from "./fields.js";
import { isRecord } from "./object.js";
import type { KubeObject } from "./object.js";
import type { Selection } from "./selection.js";

/** What any of several shapes needs of one value. */
export interface Mask {
  readonly whole: boolean;
  readonly fields: ReadonlyMap<string, Mask>;
  /** For every value of a map. */
  readonly values: Mask | undefined;
  /** For every item of a list. */
  readonly items: Mask | undefined;
  /** For a list that is selected only by type: the conditions to keep. */
  readonly types: ReadonlyMap<string, Mask> | undefined;
}

export interface Pruner {
  (object: KubeObject): KubeObject;
  /** What it keeps, for a decoder that can skip the rest. */
  readonly mask: Mask;
  /** The same for a healthy object, if that is less. @internal */
  readonly healthy?: HealthyMask | undefined;
}

/** @internal */
export interface HealthyMask {
  readonly mask: Mask;
  /** The mask keeps all that this reads. */
  readonly test: (object: KubeObject) => boolean;
}

/**
 * Returns a function that drops whatever none of the selections reads.
 * The result is still a Kubernetes object, and each selection projects it exactly as it would the original.
 */
export function createPruner(selections: readonly Selection<unknown>[]): Pruner {
  const shapes = selections.flatMap(shapesOf);
  // Made on first use: a command that reads a dump prunes nothing.
  let made: Mask | undefined;
  const mask = (): Mask => (made ??= maskOf(shapes));
  const test = selections.find(({ healthyShape }) => healthyShape)?.kind.health?.test;
  const healthy = test && { test, mask: maskOf(selections.flatMap(healthyShapesOf)) };
  const pruner = (object: KubeObject): KubeObject =>
    prune(healthy?.test(object) ? healthy.mask : mask(), object) as KubeObject;
  return Object.defineProperty(Object.assign(pruner, { healthy }), "mask", { get: mask }) as Pruner;
}

/** All that a cache must keep of a healthy object. @internal */
export function healthyShapesOf({ shape, healthyShape = shape, alsoReads = [] }: Selection<unknown>): Shape[] {
  return [healthyShape, ...alsoReads.flatMap(healthyShapesOf)];
}

/** All that a cache must keep for the selection. @internal */
export function shapesOf({ shape, alsoReads = [] }: Selection<unknown>): Shape[] {
  return [shape, ...alsoReads.flatMap(shapesOf)];
}

const typeField: Shape = { type: "object", fields: [["type", { type: "whole" }]] };

function maskOf(shapes: readonly Shape[]): Mask {
  let whole = false;
  const fields = new Map<string, Shape[]>();
  const values: Shape[] = [];
  const items: Shape[] = [];
  let types: Map<string, Shape[]> | undefined;
  for (const shape of shapes) {
    switch (shape.type) {
      case "whole":
      case "scalar":
        whole = true;
        break;
      case "object":
      case "optional":
        for (const [key, inner] of shape.fields) entry(fields, key, () => []).push(inner);
        break;
      case "map":
        values.push(shape.item);
        break;
      case "list":
        items.push(shape.item);
        break;
      case "byType":
        types ??= new Map();
        for (const [type, inner] of shape.fields) entry(types, type, () => [typeField]).push(inner);
    }
  }
  return {
    whole,
    fields: new Map([...fields].map(([key, inner]) => [key, maskOf([...inner, ...values])])),
    values: values.length > 0 ? maskOf(values) : undefined,
    items: items.length > 0 ? maskOf([...items, ...[...(types?.values() ?? [])].flat()]) : undefined,
    types: items.length > 0 ? undefined : types && new Map([...types].map(([type, inner]) => [type, maskOf(inner)])),
  };
}

/** A value of the wrong type is kept as it is, for the projection to complain about. */
function prune(mask: Mask, value: unknown): unknown {
  if (mask.whole) return value;
  const { fields, values, items, types } = mask;
  if (Array.isArray(value) && items) return value.map((item) => prune(items, item));
  if (Array.isArray(value) && types) {
    const maskFor = (item: unknown): Mask | undefined => (isRecord(item) ? types.get(item.type as string) : undefined);
    return value.filter(maskFor).map((item) => prune(maskFor(item) ?? mask, item));
  }
  if (!isRecord(value)) return value;
  if (values) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, prune(fields.get(key) ?? values, item)]),
    );
  }
  const kept: Record<string, unknown> = {};
  for (const [key, inner] of fields) {
    const item = value[key];
    if (item !== undefined && item !== null) kept[key] = prune(inner, item);
  }
  return kept;
}

/** The way to the first field of the shape that the mask drops; undefined if it keeps them all. @internal */
export function firstDropped(mask: Mask | undefined, shape: Shape): Path | undefined {
  if (!mask) return [];
  if (mask.whole) return undefined;
  switch (shape.type) {
    case "whole":
    case "scalar":
      return [];
    case "list":
      return firstDropped(mask.items, shape.item);
    case "map":
      return firstDropped(mask.values, shape.item);
    case "byType":
      if (shape.fields.length > 0 && mask.items && firstDropped(mask.items, typeField)) return ["type"];
      return firstDroppedOf(shape.fields, (type) => mask.items ?? mask.types?.get(type));
    case "object":
    case "optional":
      return firstDroppedOf(shape.fields, (key) => mask.fields.get(key) ?? mask.values);
  }
}

function firstDroppedOf(
  fields: readonly (readonly [string, Shape])[],
  maskAt: (key: string) => Mask | undefined,
): Path | undefined {
  for (const [key, shape] of fields) {
    const rest = firstDropped(maskAt(key), shape);
    if (rest) return [key, ...rest];
  }
  return undefined;
}
