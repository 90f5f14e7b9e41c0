import { ignore } from "./client.js";
import type { Client } from "./client.js";
import { installCrds } from "./crds.js";
import { customKindOf } from "./custom-kinds.js";
import { createAtGeneration, shiftObservedGenerations } from "./generations.js";
import type { ApiObject, Manifest } from "./objects.js";

export interface LoadOptions {
  /** Puts every namespaced object here, so that tests can share a control plane. */
  readonly namespace?: string;
}

const anyUid = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
const keepTerminating = "muster.test/loaded";

/**
 * Puts the objects of a dump on an API server, status and all, with the CRDs and namespaces that they need, and gives
 * them as stored, in the same order. The server chooses uids, so each mention of one is rewritten: in owners, Events,
 * labels and names. It also sets creation and deletion times, which therefore differ from the dump's.
 */
export async function load(
  { client }: { client: Client },
  dump: readonly object[],
  { namespace }: LoadOptions = {},
): Promise<ApiObject[]> {
  const objects = (dump as readonly Manifest[]).map((object) => movedTo(namespace, object));
  const scaffolds = await prepare(client, objects);
  const byUid = new Map(objects.map((object) => [object.metadata.uid as unknown, object]));
  const stored = new Map<Manifest, ApiObject | undefined>();

  function withNewUids<T>(value: T): T {
    return JSON.parse(JSON.stringify(value), (_key, field: unknown) => {
      if (typeof field !== "string") return field;
      const renew = (uid: string): string => {
        const object = byUid.get(uid);
        return (object && stored.get(object)?.metadata.uid) ?? uid;
      };
      return byUid.has(field) ? renew(field) : field.replace(anyUid, renew);
    }) as T;
  }

  async function create(object: Manifest): Promise<void> {
    if (stored.has(object)) return;
    stored.set(object, undefined);
    const manifest = asSubmitted(object);
    const text = JSON.stringify(manifest);
    for (const [uid, other] of byUid) if (typeof uid === "string" && text.includes(uid)) await create(other);

    const { generation = 1, deletionTimestamp } = object.metadata as ApiObject["metadata"];
    // Deleting raises the generation too.
    const created = await createAtGeneration(client, withNewUids(manifest), generation - (deletionTimestamp ? 1 : 0));
    if (deletionTimestamp) await client.delete(created);
    stored.set(object, deletionTimestamp ? await client.get(created) : created);
  }

  for (const object of objects.toSorted((a, b) => turnOf(a) - turnOf(b))) await create(object);
  await Promise.all(scaffolds.map((scaffold) => client.delete(scaffold)));
  return Promise.all(
    objects.map(async (object) => {
      const created = stored.get(object);
      if (!created) throw new Error(`${object.kind}/${object.metadata.name ?? ""} was not created.`);
      if (!object.status) return created;
      const shift = (created.metadata.generation ?? 1) - ((object.metadata.generation as number | undefined) ?? 1);
      const status = shiftObservedGenerations(withNewUids(object.status as object), shift);
      // Argo CD's Application has no status subresource.
      return (await client.patchStatus(created, status).catch(ignore(404))) ?? client.mergePatch(created, { status });
    }),
  );
}

/** Deletes objects at once, finalizers or not. Their namespaces stay. */
export async function unload({ client }: { client: Client }, objects: readonly Manifest[]): Promise<void> {
  await Promise.all(
    objects.map(async (object) => {
      await client.mergePatch(object, { metadata: { finalizers: null } }).catch(ignore(404));
      await client.delete(object, { gracePeriodSeconds: 0, propagationPolicy: "Background" }).catch(ignore(404));
    }),
  );
}

function movedTo(namespace: string | undefined, object: Manifest): Manifest {
  const from = object.metadata.namespace;
  if (!namespace || !from) return object;
  const move = (key: string, value: unknown): unknown => (key === "namespace" && value === from ? namespace : value);
  return JSON.parse(JSON.stringify(object), move) as Manifest;
}

/** Gives the objects that are there only to get pods admitted. */
async function prepare(client: Client, objects: readonly Manifest[]): Promise<ApiObject[]> {
  const old = objects.some(({ apiVersion, kind }) => kind.startsWith("Dynamo") && apiVersion.endsWith("/v1alpha1"));
  const kinds = objects.flatMap((object) => customKindOf(object) ?? []);
  await installCrds({ client }, { kinds, dynamoVersion: old ? "v1alpha1" : "v1beta1" });

  async function supply(
    type: Pick<Manifest, "apiVersion" | "kind"> & Readonly<Record<string, unknown>>,
    names: readonly unknown[],
    labels = {},
  ): Promise<ApiObject[]> {
    const dumped = new Set(objects.filter(({ kind }) => kind === type.kind).map(({ metadata }) => metadata.name));
    const made: ApiObject[] = [];
    for (const name of new Set(names)) {
      if (typeof name !== "string" || dumped.has(name)) continue;
      const object = { ...type, metadata: { name, labels } };
      if (!(await client.find(object))) made.push(await client.create(object));
    }
    return made;
  }

  const pods = objects.filter(({ kind }) => kind === "Pod").map(({ spec }) => spec as Record<string, unknown>);
  await supply(
    { apiVersion: "v1", kind: "Namespace" },
    objects.map(({ metadata }) => metadata.namespace),
    { "resource.kubernetes.io/admin-access": "true" },
  );
  return [
    ...(await supply(
      { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", value: 0 },
      pods.map((spec) => spec.priorityClassName),
    )),
    ...(await supply(
      { apiVersion: "node.k8s.io/v1", kind: "RuntimeClass", handler: "runc" },
      pods.map((spec) => spec.runtimeClassName),
    )),
  ];
}

/** What pods need comes before them, and a quota, which would refuse them, after. */
function turnOf({ kind }: Manifest): number {
  if (["Namespace", "PriorityClass", "RuntimeClass"].includes(kind)) return 0;
  return kind === "ResourceQuota" ? 2 : 1;
}

const specOverrides: Readonly<Record<string, object>> = {
  Pod: { priority: undefined },
  // A generated selector must hold the Job's uid, which is not known yet.
  Job: { manualSelector: true },
};

/** Without what the server and its admission plugins insist on setting themselves. */
function asSubmitted({ status, metadata, ...rest }: Manifest): Manifest {
  const { uid, resourceVersion, generation, creationTimestamp, managedFields, ...given } = metadata;
  const { deletionTimestamp, deletionGracePeriodSeconds, ...kept } = given;
  const finalizers: unknown = kept.finalizers ?? (deletionTimestamp ? [keepTerminating] : undefined);
  const spec: unknown = rest.spec && { ...rest.spec, ...specOverrides[rest.kind] };
  return { ...rest, metadata: { ...kept, finalizers }, spec };
}
