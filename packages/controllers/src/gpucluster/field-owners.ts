// An apply removes only what the applier alone owns. These patches hand fields to Muster, so that the next one can.
import { isRecord } from "@muster/predicates";
import type { KubeObject, Path } from "@muster/predicates";
import { stateLabel } from "@muster/rendering";
import { fieldManager } from "../plan.js";
import { operatorHash } from "./kinds.js";

/** As in `managedFields[].fieldsV1`: `{"f:spec": {"f:replicas": {}}}`. */
type FieldSet = Readonly<Record<string, unknown>>;

/**
 * Takes over all that the object's maker set. Otherwise the `compute-domains` container, say, would outlive being
 * switched off, since the GPU Operator would still own it. Undefined if there is nothing left to take.
 */
export function fromMaker(object: KubeObject): object | undefined {
  const marks = new Set([`f:${stateLabel}`, `f:${operatorHash}`]);
  const managedFields = handOver(object, (fields, manager) =>
    manager === "gpu-operator" || !isEmpty(split(fields, marks).taken) ? { taken: fields, left: {} } : undefined,
  );
  const { annotations } = object.metadata;
  const marked = isRecord(annotations) && operatorHash in annotations;
  if (!managedFields && !marked) return undefined;
  return { metadata: { managedFields, annotations: marked ? { [operatorHash]: null } : undefined } };
}

/** Merged with an edit, these come out invalid: two ports of one name, a probe or a volume of two kinds. */
const indivisible = new Set<unknown>(["ports", "volumes", "startupProbe", "livenessProbe", "readinessProbe"]);

/** Takes over the edited parts that an apply alone would not put right. Undefined if there are none. */
export function fromEditors(object: KubeObject, edits: readonly Path[]): object | undefined {
  const parts = new Set(
    edits.flatMap((path) =>
      path.flatMap((step, at) => {
        if (path[at - 1] === "env") return [`k:${JSON.stringify({ name: step })}`];
        return indivisible.has(step) ? [`f:${step}`] : [];
      }),
    ),
  );
  const managedFields = handOver(object, (fields) => split(fields, parts));
  return managedFields && { metadata: { managedFields } };
}

interface Split {
  readonly taken: FieldSet;
  readonly left: FieldSet;
}

function handOver(
  { apiVersion, metadata }: KubeObject,
  divide: (fields: FieldSet, manager: unknown) => Split | undefined,
): object[] | undefined {
  const others: object[] = [];
  let ours: FieldSet = {};
  let gains = false;
  for (const entry of Array.isArray(metadata.managedFields) ? metadata.managedFields.filter(isRecord) : []) {
    const fields = isRecord(entry.fieldsV1) ? entry.fieldsV1 : {};
    if (entry.manager === fieldManager && entry.operation === "Apply") {
      ours = union(ours, fields);
      continue;
    }
    const { taken, left } = (entry.subresource ? undefined : divide(fields, entry.manager)) ?? {
      taken: {},
      left: fields,
    };
    if (!isEmpty(left)) others.push({ ...entry, fieldsV1: left });
    gains ||= !isEmpty(taken);
    ours = union(ours, taken);
  }
  const applied = { manager: fieldManager, operation: "Apply", apiVersion, fieldsType: "FieldsV1", fieldsV1: ours };
  return gains ? [applied, ...others] : undefined;
}

/** Takes out whatever is under these keys, at any depth. */
function split(fields: FieldSet, keys: ReadonlySet<string>): Split {
  const taken: Record<string, unknown> = {};
  const left: Record<string, unknown> = {};
  for (const [key, inner] of Object.entries(fields)) {
    if (keys.has(key)) taken[key] = inner;
    else if (!isRecord(inner) || isEmpty(inner)) left[key] = inner;
    else {
      const parts = split(inner, keys);
      if (!isEmpty(parts.taken)) taken[key] = parts.taken;
      if (!isEmpty(parts.left)) left[key] = parts.left;
    }
  }
  return { taken, left };
}

function union(one: FieldSet, other: FieldSet): FieldSet {
  const shared = Object.entries(other).map(([key, inner]): [string, unknown] => {
    const own = one[key];
    return [key, isRecord(own) && isRecord(inner) ? union(own, inner) : inner];
  });
  return { ...one, ...Object.fromEntries(shared) };
}

function isEmpty(fields: FieldSet): boolean {
  return Object.keys(fields).length === 0;
}
