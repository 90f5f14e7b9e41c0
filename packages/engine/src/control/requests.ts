import { fieldManager, timeOfWrite } from "@muster/controllers";
import type { Change, Target, Write } from "@muster/controllers";
import { hasStatus } from "@muster/kube";
import type { ApiRequest } from "@muster/kube";
import { isKubeObject, isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";

export { fieldManager };

export type Send = (request: ApiRequest) => Promise<unknown>;

/**
 * Makes a change, on condition that the object is still `cached`. Gives the resource version that the cache must reach
 * to show it; a deletion has none.
 */
export async function carryOut(
  send: Send,
  { target, write }: Change,
  cached: KubeObject | undefined,
): Promise<string | undefined> {
  const at = { resource: target.kind, address: { namespace: target.namespace, name: target.name } };
  if (write.type === "create") {
    return versionOf(await send({ ...at, method: "POST", query: { fieldManager }, body: write.object }));
  }
  if (write.type === "apply") {
    // With a uid, an apply cannot bring back what has just been deleted.
    const body = { ...write.object, metadata: { ...write.object.metadata, uid: write.uid } };
    const query = { fieldManager, force: "true" };
    return versionOf(await send({ ...at, method: "PATCH", contentType: "application/apply-patch+yaml", query, body }));
  }

  const { uid, resourceVersion } = cached?.metadata ?? {};
  if (!cached || uid !== write.uid || !resourceVersion)
    throw new Error("the plan names an object that is not in the cache");
  if (write.type === "patch") return patch(send, target, resourceVersion, stamped(write.patch), write.subresource);
  try {
    await remove(send, target, write, cached, resourceVersion);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
  }
  return undefined;
}

/** A uid in a patch does not protect a custom resource's status. A resource version does. */
async function patch(
  send: Send,
  { kind, apiVersion, ...address }: Target,
  resourceVersion: string,
  fields: object,
  subresource?: string,
): Promise<string> {
  const metadata = { ...("metadata" in fields && isRecord(fields.metadata) && fields.metadata), resourceVersion };
  const body = { ...fields, apiVersion, kind: kind.kind, metadata };
  const contentType = "application/merge-patch+json";
  return versionOf(
    await send({ method: "PATCH", resource: kind, address, subresource, contentType, query: { fieldManager }, body }),
  );
}

/** The finalizer goes first: stopped halfway, that leaves an object to delete again and not one stuck terminating. */
async function remove(
  send: Send,
  target: Target,
  { uid, releasing, propagation = "Background" }: Extract<Write, { type: "delete" }>,
  cached: KubeObject,
  resourceVersion: string,
): Promise<void> {
  const others = finalizersOf(cached).filter((name) => name !== releasing);
  if (others.length < finalizersOf(cached).length) {
    resourceVersion = await patch(send, target, resourceVersion, { metadata: { finalizers: others } });
  }
  if (cached.metadata.deletionTimestamp) return;
  const body = {
    apiVersion: "v1",
    kind: "DeleteOptions",
    preconditions: { uid, resourceVersion },
    propagationPolicy: propagation,
  };
  await send({
    method: "DELETE",
    resource: target.kind,
    address: { namespace: target.namespace, name: target.name },
    body,
  });
}

/** A deletion that only waits for others to release the object. */
export function isUnderWay(write: Write, cached: KubeObject | undefined): boolean {
  if (write.type !== "delete" || !cached?.metadata.deletionTimestamp) return false;
  return !finalizersOf(cached).includes(write.releasing);
}

function finalizersOf({ metadata }: KubeObject): readonly unknown[] {
  return Array.isArray(metadata.finalizers) ? metadata.finalizers : [];
}

function versionOf(answer: unknown): string {
  if (isKubeObject(answer) && answer.metadata.resourceVersion) return answer.metadata.resourceVersion;
  throw new Error("the server's answer is not the object that was written");
}

export function timestamp(): string {
  return new Date().toISOString().replace(/\.\d+Z$/, "Z");
}

function stamped(fields: object): object {
  const now = timestamp();
  const text = JSON.stringify(fields, (key, value: unknown) =>
    key === "lastTransitionTime" && value === timeOfWrite ? now : value,
  );
  return JSON.parse(text) as object;
}
