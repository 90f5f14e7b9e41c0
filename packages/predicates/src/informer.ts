import { withKind } from "./client-objects.js";
import type { AnyObject } from "./client-objects.js";
import { identityOf, keyOf } from "./object.js";
import type { Address, KubeObject } from "./object.js";
import type { Selection } from "./selection.js";

/** What `makeInformer` of `@kubernetes/client-node` returns, as far as it is needed here. */
export interface Informer<T extends AnyObject> {
  on(verb: "add" | "update" | "delete", listener: (object: T) => void): void;
  off(verb: "add" | "update" | "delete", listener: (object: T) => void): void;
  list(): readonly T[];
}

export interface FieldChange<T> extends Address {
  /** The path of the first selected field that differs. A creation or deletion changes `metadata.uid`. */
  readonly field: string;
  /** Undefined for a creation. */
  readonly before: T | undefined;
  /** Undefined for a deletion. */
  readonly after: T | undefined;
}

/**
 * Calls the listener when one of the informer's objects comes, goes, or changes in a selected field.
 * The objects that the informer has already count as created. Returns a function that stops it.
 */
export function onFieldChange<T extends AnyObject>(
  informer: Informer<T>,
  selection: Selection<unknown>,
  listener: (change: FieldChange<T>) => void,
): () => void {
  // An informer gives only the new object. These are the ones in its own cache, so they cost no memory.
  const latest = new Map<string, T>();
  const typed = (object: T): KubeObject => withKind(object, selection.kind);

  function tell(object: T, after: T | undefined): void {
    const { namespace, name } = identityOf(typed(object)).metadata;
    const key = keyOf({ namespace, name });
    const before = latest.get(key);
    if (after) latest.set(key, after);
    else latest.delete(key);
    const field = selection.changedField(before && typed(before), after && typed(after));
    if (field !== undefined) listener({ namespace, name, field, before, after });
  }

  const applied = (object: T): void => tell(object, object);
  const deleted = (object: T): void => tell(object, undefined);
  const handlers = [
    ["add", applied],
    ["update", applied],
    ["delete", deleted],
  ] as const;
  for (const [verb, handler] of handlers) informer.on(verb, handler);
  for (const object of informer.list()) applied(object);
  return () => {
    for (const [verb, handler] of handlers) informer.off(verb, handler);
  };
}
