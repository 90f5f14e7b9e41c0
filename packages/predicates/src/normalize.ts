import { entry } from "./entry.js";
import { isRecord, keyOf, kindId } from "./object.js";
import type { KubeObject, Resource } from "./object.js";

/**
 * Gives hand-written manifests what an API server would have given them: a namespace where the kind has one, a uid,
 * and owner references that carry the owner's uid. An owner is found by name only when one side lacks a uid.
 */
export function normalize(objects: readonly KubeObject[], resources: readonly Resource[]): KubeObject[] {
  const namespaced = new Map(resources.map((resource) => [kindId(resource), resource.namespaced]));
  const placed = withoutSharedUids(objects.map((object) => place(object, namespaced.get(kindId(object)))));
  const byAddress = new Map(placed.map((object) => [addressOf(object, object.metadata), object]));

  function link(reference: unknown, namespace: string | undefined): unknown {
    if (!isRecord(reference)) return reference;
    const { apiVersion, kind, name, uid } = reference;
    if (typeof apiVersion !== "string" || typeof kind !== "string" || typeof name !== "string") return reference;
    const owner =
      byAddress.get(addressOf({ apiVersion, kind }, { namespace, name })) ??
      byAddress.get(addressOf({ apiVersion, kind }, { name }));
    return !owner || (uid && owner.metadata.uid) ? reference : { ...reference, uid: uidOf(owner) };
  }

  return placed.map((object) => {
    const { namespace, ownerReferences } = object.metadata;
    const linked = Array.isArray(ownerReferences) && {
      ownerReferences: ownerReferences.map((owner) => link(owner, namespace)),
    };
    return { ...object, metadata: { ...object.metadata, uid: uidOf(object), ...linked } };
  });
}

/** Objects that were copied by hand, say to a second namespace, still bear the uids of their originals. */
function withoutSharedUids(objects: readonly KubeObject[]): KubeObject[] {
  const firsts = new Map<string | undefined, KubeObject>();
  const shared = new Set<string | undefined>();
  for (const object of objects) {
    const { uid } = object.metadata;
    const first = entry(firsts, uid, () => object);
    if (uid && first !== object && keyOf(first.metadata) !== keyOf(object.metadata)) shared.add(uid);
  }
  return objects.map((object) =>
    shared.has(object.metadata.uid) ? { ...object, metadata: { ...object.metadata, uid: "" } } : object,
  );
}

function place(object: KubeObject, namespaced: boolean | undefined): KubeObject {
  const { namespace, ...metadata } = object.metadata;
  if (namespaced === undefined || namespaced === Boolean(namespace)) return object;
  return { ...object, metadata: namespaced ? { ...metadata, namespace: "default" } : metadata };
}

function uidOf(object: KubeObject): string {
  const { uid = "" } = object.metadata;
  return uid === "" ? addressOf(object, object.metadata) : uid;
}

function addressOf(type: { apiVersion: string; kind: string }, at: Parameters<typeof keyOf>[0]): string {
  return `${kindId(type)}/${keyOf(at)}`;
}
