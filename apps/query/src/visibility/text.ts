import type { Status } from "@muster/api/fleet";
import type { Viewer } from "./viewer.js";

export const withheld = "the details are in a part of the cluster that you may not see";

/** How rules and controllers name an object of another namespace: `ConfigMap kueue-system/settings`. */
const qualifiedName = /(?<=\b[A-Z][A-Za-z]{2,62}:? )([a-z0-9-]{1,63})\/[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?/g;

/**
 * Words about a visible object, without what they tell of hidden ones. Undefined if they quote or name one of those.
 * The name of a cluster-scoped object may stay, since the caller's own objects hold it: a pod's node, for one.
 */
export async function censor(
  viewer: Viewer,
  cluster: string,
  text: string,
  hidden: readonly Pick<Status, "ref" | "message">[],
): Promise<string | undefined> {
  const words = hidden.length > 0 ? text.split(/[^\w.-]+/) : [];
  for (const { ref, message } of hidden) {
    if (message !== "" && text.includes(message)) return undefined;
    if (ref.namespace !== "" && (words.includes(ref.name) || words.includes(ref.namespace))) return undefined;
  }
  const closed = new Set<string>();
  for (const [name, namespace = ""] of text.matchAll(qualifiedName)) {
    if (!(await viewer.sees({ cluster, namespace }))) closed.add(name);
  }
  return closed.size === 0 ? text : text.replace(qualifiedName, (name) => (closed.has(name) ? "(hidden)" : name));
}
