// Objects as `@kubernetes/client-node` gives them: instances of its classes, with `Date`s, and in lists without a kind.
import { apiVersionOf, isRecord, kindId } from "./object.js";
import type { KubeObject, Resource } from "./object.js";

/** Parsed JSON, or an object of the official client, such as a `V1Pod`. */
export type AnyObject =
  | KubeObject
  | {
      readonly apiVersion?: string | undefined;
      readonly kind?: string | undefined;
      readonly metadata?: { readonly name?: string | undefined; readonly namespace?: string | undefined } | undefined;
    };

/** The answer to a list call, such as a `V1PodList`. */
export interface ObjectList {
  readonly apiVersion?: string | undefined;
  readonly kind?: string | undefined;
  readonly items: readonly AnyObject[];
}

/** As an API server writes it, so that a `Date` and the text that it was made from are the same. */
export function timestampOf(date: Date): string {
  return date.toISOString().replace(".000Z", "Z");
}

/** The value as parsed JSON would have it. One that is so already is given back as it is. */
export function asJson(value: unknown): unknown {
  if (isJson(value)) return value;
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? undefined : timestampOf(value);
  if (Array.isArray(value)) return value.map(asJson);
  const fields = Object.entries(value as object).filter(([, field]) => field !== undefined);
  return Object.fromEntries(fields.map(([key, field]) => [key, asJson(field)]));
}

function isJson(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (Array.isArray(value)) return value.every(isJson);
  if (Object.getPrototypeOf(value) !== Object.prototype) return false;
  for (const key in value) if (!isJson((value as Record<string, unknown>)[key])) return false;
  return true;
}

/** The objects themselves, and the items of the lists among them, which take their kind from the list. @internal */
export function* withoutLists<T>(inputs: Iterable<T | ObjectList>): Generator<T | AnyObject> {
  for (const input of inputs) {
    if (!isList(input)) {
      yield input;
      continue;
    }
    const { apiVersion, kind: listKind = "" } = input;
    const kind = listKind.endsWith("List") ? listKind.slice(0, -"List".length) : "";
    for (const item of input.items) yield kind && isRecord(item) && !item.kind ? { ...item, apiVersion, kind } : item;
  }
}

function isList(input: unknown): input is ObjectList {
  return isRecord(input) && Array.isArray(input.items) && !(isRecord(input.metadata) && input.metadata.name);
}

export function hasKind(object: AnyObject): object is KubeObject {
  return Boolean(object.kind && object.apiVersion);
}

/** The client names its classes `V1Pod`, or `CoreV1Event` where two groups have the kind. */
export function classOf(object: object): { readonly prefix: string; version: string; kind: string } | undefined {
  const name = (Object.getPrototypeOf(object) as object | null)?.constructor.name ?? "";
  const [, prefix = "", version = "", kind] = /^([A-Z][a-z]+)?(V\d+(?:(?:alpha|beta)\d+)?)([A-Z]\w*)$/.exec(name) ?? [];
  return kind === undefined ? undefined : { prefix: prefix.toLowerCase(), version: version.toLowerCase(), kind };
}

/** By its own word, or else by its class. @internal */
export function isOfKind(object: AnyObject, resource: Resource): boolean {
  if (hasKind(object)) return kindId(object) === kindId(resource);
  const { prefix = "", kind } = classOf(object) ?? {};
  const group = resource.group || "core";
  // The client has classes for Kubernetes' own groups alone, so a `V1Service` is not Knative's.
  return kind === resource.kind && group.startsWith(prefix) && (!group.includes(".") || group.endsWith(".k8s.io"));
}

/** For an object that is known to be of this kind, and may not say so. @internal */
export function withKind(object: AnyObject, resource: Resource): KubeObject {
  if (hasKind(object)) return object;
  const apiVersion = apiVersionOf(resource, classOf(object)?.version);
  return { ...object, apiVersion, kind: resource.kind, metadata: { ...object.metadata } } as KubeObject;
}
