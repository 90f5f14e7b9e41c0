import { groupOf, isKubeObject, isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import type { Parsed } from "./parsed.js";
import { Fault } from "./fault.js";

type Fields = Readonly<Record<string, unknown>>;

export interface Found {
  /** Undefined for data that does not even try to be a Kubernetes object. */
  readonly object: KubeObject | undefined;
  readonly offset: number;
}

/** Opens lists, and checks each object's identity. The rest of an object is for the rules to judge. */
export function* findObjects({ value, offset, itemOffsets }: Parsed, type: Fields = {}): Iterable<Found> {
  const list = asList(value, offset);
  if (list) {
    for (const [index, item] of list.items.entries()) {
      if (item !== null) yield* findObjects({ value: item, offset: itemOffsets?.[index] ?? offset }, list.type);
    }
    return;
  }
  const fields = isRecord(value) ? { ...type, ...withoutBlanks(value) } : {};
  if (isToolConfiguration(fields)) return;
  const tries = [fields.apiVersion, fields.kind, fields.metadata].filter(Boolean).length >= 2;
  yield { object: tries ? identify(fields, offset) : undefined, offset };
}

function asList(value: unknown, offset: number): { items: readonly unknown[]; type?: Fields } | undefined {
  if (Array.isArray(value)) return { items: value };
  if (!isRecord(value) || (isRecord(value.metadata) && value.metadata.name)) return undefined;
  const { apiVersion, kind, items } = value;
  if (typeof kind === "string" && kind.endsWith("List")) {
    if (items && !Array.isArray(items)) throw new Fault(offset, "the items of this list are not a sequence");
    const type = kind === "List" ? {} : { apiVersion, kind: kind.slice(0, -"List".length) };
    return { items: Array.isArray(items) ? items : [], type };
  }
  if (!Array.isArray(items)) return undefined;
  // kubectl writes a list's kind after its items, and YAML that stops early is still YAML.
  if (apiVersion) throw new Fault(offset, "this list lacks its `kind: List`; was the file cut short?");
  return { items };
}

/** A kubeconfig, a kustomization, a support bundle's version.yaml and their like have a kind, but are never stored in a cluster. */
function isToolConfiguration({ apiVersion, kind, metadata }: Fields): boolean {
  if (typeof apiVersion !== "string" || typeof kind !== "string") return false;
  const group = groupOf(apiVersion);
  if (group === "kustomize.config.k8s.io" || group === "kind.x-k8s.io") return true;
  return metadata === undefined && (group === "troubleshoot.sh" || /Config(?:uration)?$/.test(kind));
}

function identify(fields: Fields, offset: number): KubeObject {
  const metadata = isRecord(fields.metadata) ? withoutBlanks(fields.metadata) : {};
  for (const key of ["uid", "resourceVersion"]) {
    if (typeof metadata[key] === "number") metadata[key] = String(metadata[key]);
  }
  if (typeof metadata.generateName === "string") metadata.name ??= metadata.generateName + suffixFor(fields);
  const object = { ...fields, metadata };
  if (isKubeObject(object)) return object;
  throw new Fault(offset, whyNotAnObject(fields, metadata));
}

function suffixFor(fields: Fields): string {
  // It is slow to load, and only hand-written objects lack a name.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha256").update(JSON.stringify(fields)).digest("hex").slice(0, 5);
}

function whyNotAnObject({ apiVersion, kind, message }: Fields, metadata: Fields): string {
  if (kind === "Status") return `this is the API server's error, not an object: ${JSON.stringify(message ?? "")}`;
  if (kind === "Table") return "this is a table, not Kubernetes objects; run kubectl get with -o yaml";
  const { name, namespace = "", uid = "" } = metadata;
  const identity = { apiVersion, kind, "metadata.name": name, "metadata.namespace": namespace, "metadata.uid": uid };
  const [field, value] = Object.entries(identity).find(([, text]) => typeof text !== "string") ?? [
    "metadata.resourceVersion",
    metadata.resourceVersion,
  ];
  if (value === undefined) return `this object has no ${field}`;
  return `the ${field} of this object is not a string${typeof value === "object" ? "" : "; quote it"}`;
}

/** To Kubernetes, a null or an empty string is the same as no field. */
function withoutBlanks(fields: Fields): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== ""));
}
