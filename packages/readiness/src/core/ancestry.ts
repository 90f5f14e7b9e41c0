import { kindId } from "@muster/predicates";
import type { Kind, View } from "@muster/predicates";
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
    const owner: Common | undefined = view.get(basicsOf(kind).common, name);
    child = owner?.metadata.uid === uid ? owner : undefined;
  }
}
