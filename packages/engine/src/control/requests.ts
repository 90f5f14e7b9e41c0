import { fieldManager, timeOfWrite } from "@muster/controllers";
import type { ObjectChange, Target, Write } from "@muster/controllers";
import { hasStatus } from "@muster/kube";
import type { ApiRequest } from "@muster/kube";
import { isKubeObject, isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { timestampOf } from "../rows.js";

export type Send = (request: ApiRequest) => Promise<unknown>;

/** The cache shows a write once it has reached the version `to`; a deletion, once the object is gone or newer than `last`. */
export type Receipt = { readonly to: string } | { readonly to?: undefined; readonly last: string };

/** No object has this version, so an apply conflicts with any that exists. One that creates ignores it. */
const mustBeNew = { resourceVersion: "1" };

/** Makes a change, on condition that the object is still `cached`. */
export async function carryOut(
  send: Send,
  { target, write }: ObjectChange,
  cached: KubeObject | undefined,
): Promise<Receipt> {
  const at = { resource: target.kind, address: { namespace: target.namespace, name: target.name } };
  if (write.type === "create") {
    return { to: versionOf(await send({ ...at, method: "POST", query: { fieldManager }, body: write.object })) };
  }
  if (write.type === "apply") {
    // With a uid, an apply cannot bring back what has just been deleted.
    const guard = write.uid === undefined ? mustBeNew : { uid: write.uid };
    const body = { ...write.object, metadata: { ...write.object.metadata, ...guard } };
    const query = { fieldManager, force: "true" };
    const contentType = "application/apply-patch+yaml";
    return { to: versionOf(await send({ ...at, method: "PATCH", contentType, query, body })) };
  }

  const { uid, resourceVersion } = cached?.metadata ?? {};
  if (!cached || uid !== write.uid || !resourceVersion)
    throw new Error("the plan names an object that is not in the cache");
  if (write.type === "patch") {
    const to = await patch(send, target, resourceVersion, stamped(write.patch), write.subresource);
    return letsGo(write.patch, cached) ? { last: resourceVersion } : { to };
  }
  try {
    return { last: await remove(send, target, write, cached, resourceVersion) };
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    return { last: resourceVersion };
  }
}

/** Taking the last finalizer off a terminating object deletes it, and the answer has no new version to wait for. */
function letsGo(fields: object, { metadata }: KubeObject): boolean {
  const finalizers = "metadata" in fields && isRecord(fields.metadata) ? fields.metadata.finalizers : undefined;
  return Boolean(metadata.deletionTimestamp) && Array.isArray(finalizers) && finalizers.length === 0;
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

/**
 * The finalizer goes first: stopped halfway, that leaves an object to delete again and not one stuck terminating.
 * Gives the version that the last request was made on.
 */
async function remove(
  send: Send,
  target: Target,
  { uid, releasing, propagation = "Background" }: Extract<Write, { type: "delete" }>,
  cached: KubeObject,
  cachedVersion: string,
): Promise<string> {
  const others = finalizersOf(cached).filter((name) => name !== releasing);
  const resourceVersion =
    others.length < finalizersOf(cached).length
      ? await patch(send, target, cachedVersion, { metadata: { finalizers: others } })
      : cachedVersion;
  if (cached.metadata.deletionTimestamp) return cachedVersion;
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
  return resourceVersion;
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
  return timestampOf(new Date());
}

function stamped(fields: object): object {
  const now = timestamp();
  const text = JSON.stringify(fields, (key, value: unknown) =>
    key === "lastTransitionTime" && value === timeOfWrite ? now : value,
  );
  return JSON.parse(text) as object;
}
