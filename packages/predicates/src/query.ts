import { isRecord } from "./object.js";
import type { KubeObject } from "./object.js";
import { MalformedError } from "./selection.js";
import type { Selection } from "./selection.js";

/** Files objects under keys. */
export interface Index {
  readonly keysOf: (object: KubeObject) => readonly string[];
  /** The fields that it reads. The built-in indexes read only what every cache keeps: identity and owners. */
  readonly selection?: Selection<unknown>;
}

/** The objects that an index files under one key. */
export interface Query {
  readonly index: Index;
  readonly key: string;
}

/**
 * Declares a way to find objects by their own fields.
 *
 * @example
 * const onNode = defineIndex(Pod.select({ spec: { nodeName: String } }), (pod) => [pod.spec.nodeName]);
 * view.list(podImages, onNode("gpu-7"));
 */
export function defineIndex<Input>(
  selection: Selection<Input>,
  keysOf: (input: Input) => readonly (string | undefined)[],
): (key: string) => Query {
  const index: Index = {
    selection,
    keysOf(object) {
      try {
        return distinct(keysOf(selection.project(object)));
      } catch (error) {
        if (error instanceof MalformedError) return [];
        throw error;
      }
    },
  };
  return (key) => ({ index, key });
}

export const everywhere: Query = { index: { keysOf: () => [""] }, key: "" };

const namespaces: Index = { keysOf: ({ metadata }) => [metadata.namespace ?? ""] };
const controllers: Index = { keysOf: (object) => ownerUids(object, (owner) => owner.controller === true) };
const owners: Index = { keysOf: (object) => ownerUids(object, () => true) };

export function inNamespace(namespace: string): Query {
  return { index: namespaces, key: namespace };
}

/** By uid: a name or a label would also match the leftovers of an earlier owner. */
export function controlledBy(owner: { readonly metadata: { readonly uid: string } }): Query {
  return { index: controllers, key: owner.metadata.uid };
}

/** Like `controlledBy`, but any owner reference counts. */
export function ownedBy(owner: { readonly metadata: { readonly uid: string } }): Query {
  return { index: owners, key: owner.metadata.uid };
}

function ownerUids({ metadata }: KubeObject, counts: (owner: Record<string, unknown>) => boolean): string[] {
  if (!Array.isArray(metadata.ownerReferences)) return [];
  return distinct(metadata.ownerReferences.map((owner) => (isRecord(owner) && counts(owner) ? owner.uid : undefined)));
}

/** Each index asks this of every pod, and nearly always of one key or none. */
function distinct(keys: readonly unknown[]): string[] {
  const texts = keys.filter((key) => typeof key === "string");
  return texts.length > 1 ? [...new Set(texts)] : texts;
}
