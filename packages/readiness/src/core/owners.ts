// Owners of kinds that no system knows, or that cannot be read, as their children's references tell of them.
import { groupOf, isRecord, pluralOf } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";

/** More kinds than this are not followed in one cluster. */
export const mostOwnerKinds = 64;

/** All that the child knows of its controller, as an object. It is in the child's namespace unless its kind has none. */
export function controllerStub({ metadata: { ownerReferences, namespace } }: KubeObject): KubeObject | undefined {
  const owners: unknown[] = Array.isArray(ownerReferences) ? ownerReferences : [];
  const { apiVersion, kind, name, uid } = owners.filter(isRecord).find(({ controller }) => controller === true) ?? {};
  if (typeof apiVersion !== "string" || typeof kind !== "string") return undefined;
  if (typeof name !== "string" || typeof uid !== "string" || !/^[A-Za-z]\w*$/.test(kind)) return undefined;
  // These hold data and no status, so they are never read for being owners.
  if (groupOf(apiVersion) === "" && (kind === "Secret" || kind === "ConfigMap")) return undefined;
  return { apiVersion, kind, metadata: { name, uid, ...(namespace !== undefined && { namespace }) } };
}

export function stubIn({ namespaced }: Resource, stub: KubeObject): KubeObject {
  const { namespace: _namespace, ...metadata } = stub.metadata;
  return namespaced ? stub : { ...stub, metadata };
}

/** For when discovery cannot be asked. */
export function guessedResource({ apiVersion, kind, metadata }: KubeObject): Resource {
  const version = apiVersion.slice(apiVersion.indexOf("/") + 1);
  const namespaced = metadata.namespace !== undefined;
  return { group: groupOf(apiVersion), kind, plural: pluralOf(kind), versions: [version], namespaced };
}
