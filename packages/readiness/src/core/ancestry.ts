import { defineIndex, kindId } from "@muster/predicates";
import type { Kind, Query, View } from "@muster/predicates";
import { basicsOf, controllerOf } from "./judge.js";
import type { Ancestor, Common, OwnerReference } from "./judge.js";

/** An object with more owners above it is not judged, so that no chain or circle of them can exhaust the stack. */
export const mostOwners = 32;

/**
 * The object's controller, that one's controller and so on, while their kinds are known. Each is named once.
 * It stops at the first that is past `mostOwners`.
 */
export function* ancestorsOf(
  object: Common,
  view: View,
  kindOf: (id: string) => Kind | undefined,
): Generator<Ancestor> {
  const named = new Set<string>();
  for (let child: Common | undefined = object; child;) {
    const controller: Partial<OwnerReference> = controllerOf(child) ?? {};
    const { apiVersion = "", kind: kindName = "", name = "", uid = "" } = controller;
    const kind = kindOf(kindId({ apiVersion, kind: kindName }));
    if (!kind || named.has(uid) || named.size > mostOwners) return;
    named.add(uid);
    yield { kind, name, uid };
    child = ownerAt({ kind, name, uid }, view);
  }
}

const uidIndexes = new WeakMap<Kind, (uid: string) => Query>();

/** Children are found by their owner's uid alone, so a reference with a wrong name still adds to the depth. */
export function ownerAt({ kind, name, uid }: Ancestor, view: View): Common | undefined {
  const { common } = basicsOf(kind);
  const named = view.get(common, name);
  if (named?.metadata.uid === uid) return named;
  if (uid === "") return undefined;
  const byUid = uidIndexes.get(kind) ?? defineIndex(common, ({ metadata }) => [metadata.uid]);
  uidIndexes.set(kind, byUid);
  return view.list(common, byUid(uid))[0];
}
