import { isRecord, keyOf } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";
import type { Labels } from "./source.js";

/** Which of the hub's objects to look at. */
export interface Narrowing {
  readonly namespace?: string | undefined;
  readonly selector?: string | undefined;
}

/** Only what matches is sent to Muster, and with a namespace a Role suffices. */
export function narrowed(resource: Resource, { namespace, selector }: Narrowing): Resource {
  const joined = (...terms: readonly (string | undefined)[]): string | undefined =>
    terms.filter(Boolean).join() || undefined;
  return {
    ...resource,
    fieldSelector: joined(resource.fieldSelector, namespace && `metadata.namespace=${namespace}`),
    withLabel: joined(resource.withLabel, selector),
  };
}

export const secrets: Resource = { group: "", kind: "Secret", plural: "secrets", versions: ["v1"], namespaced: true };

/** Without annotations, in which `kubectl apply` leaves a copy of a Secret's data. */
export function keeping(object: KubeObject, fields: object): KubeObject {
  const { name, namespace, labels, creationTimestamp, resourceVersion } = object.metadata;
  const metadata = { name, namespace, labels, creationTimestamp, resourceVersion };
  return { apiVersion: object.apiVersion, kind: object.kind, metadata, ...fields };
}

/** Empty if the Secret lacks the key. */
export function textIn({ data }: KubeObject, key: string): string {
  const value = isRecord(data) ? data[key] : undefined;
  return typeof value === "string" ? new TextDecoder().decode(Buffer.from(value, "base64")) : "";
}

export function labelsOf(object: KubeObject | undefined): Labels {
  // The API server has checked their form.
  return (object?.metadata.labels ?? {}) as Labels;
}

export function originOf({ kind, metadata }: KubeObject): string {
  return `${kind} ${keyOf(metadata)}`;
}

/** Names are unique only within a namespace, and a cluster's name must not change when a namesake turns up. */
export function qualified(name: string, { metadata }: KubeObject, { namespace }: Narrowing): string {
  return namespace === undefined ? keyOf({ namespace: metadata.namespace, name }) : name;
}

/** Checking a key pair takes milliseconds, so it is done once for each state of an object. */
export function oncePerObject<T>(make: (object: KubeObject) => T): (object: KubeObject) => T {
  const made = new WeakMap<KubeObject, T>();
  return (object) => {
    const value = made.get(object) ?? make(object);
    made.set(object, value);
    return value;
  };
}

/** The parser's own error would quote the text. */
export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${what} is not valid JSON`);
  }
}
