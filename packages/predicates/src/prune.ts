import type { Shape } from "./fields.js";
import { isRecord } from "./object.js";
import type { KubeObject } from "./object.js";
import type { Selection } from "./selection.js";

/** What any of several shapes needs of one value. */
interface Mask {
  whole: boolean;
  readonly fields: Map<string, Mask>;
  /** For every value of a map. */
  values?: Mask;
  items?: Mask;
  /** The condition types to keep; `all` once the list is also selected plainly. */
  types?: Set<string> | "all";
}

/**
 * Returns a function that drops whatever none of the selections reads.
 * The result is still a Kubernetes object, and each selection projects it exactly as it would the original.
 */
export function createPruner(selections: readonly Selection<unknown>[]): (object: KubeObject) => KubeObject {
  const mask = maskOf(selections.map(({ shape }) => shape));
  return (object) => prune(mask, object) as KubeObject;
}

const typeField: Shape = { type: "object", fields: [["type", { type: "whole" }]] };

function maskOf(shapes: readonly Shape[]): Mask {
  const mask: Mask = { whole: false, fields: new Map() };
  const fields = new Map<string, Shape[]>();
  const values: Shape[] = [];
  const items: Shape[] = [];
  for (const shape of shapes) {
    switch (shape.type) {
      case "whole":
      case "scalar":
        mask.whole = true;
        break;
      case "object":
      case "optional":
        for (const [key, inner] of shape.fields) fields.set(key, [...(fields.get(key) ?? []), inner]);
        break;
      case "map":
        values.push(shape.item);
        break;
      case "list":
        items.push(shape.item);
        mask.types = "all";
        break;
      case "byType":
        items.push(typeField, ...shape.fields.map(([, inner]) => inner));
        if (mask.types !== "all") mask.types = new Set([...(mask.types ?? []), ...shape.fields.map(([type]) => type)]);
    }
  }
  for (const [key, inner] of fields) mask.fields.set(key, maskOf([...inner, ...values]));
  if (values.length > 0) mask.values = maskOf(values);
  if (items.length > 0) mask.items = maskOf(items);
  return mask;
}

/** A value of the wrong type is kept as it is, for the projection to complain about. */
function prune(mask: Mask, value: unknown): unknown {
  if (mask.whole) return value;
  const { fields, values, items, types } = mask;
  if (Array.isArray(value) && items) {
    const wanted =
      types instanceof Set ? value.filter((item) => isRecord(item) && types.has(item.type as string)) : value;
    return wanted.map((item) => prune(items, item));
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
