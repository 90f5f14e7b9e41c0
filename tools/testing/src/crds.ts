import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { load } from "js-yaml";
import { ignore } from "./client.js";
import type { Client } from "./client.js";
import { customKinds, kindNameOf } from "./custom-kinds.js";
import type { CustomKind, CustomKindInfo } from "./custom-kinds.js";
import type { Manifest } from "./objects.js";
import { waitFor } from "./wait.js";

export interface CrdOptions {
  /** All of them by default. Upstream's are large, so name only those that the test needs. */
  readonly kinds?: readonly CustomKind[];
  /** The one version in which Dynamo's kinds are served, since nothing here converts them. `v1beta1` by default. */
  readonly dynamoVersion?: "v1alpha1" | "v1beta1";
  /** Serve Dynamo's kinds as while its operator is down: both versions, stored as v1alpha1, and a dead webhook. */
  readonly dynamoOperatorDown?: boolean;
}

interface Crd extends Manifest {
  readonly spec: { readonly versions: readonly { readonly name: string }[] };
}

const crdType = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition" };

const deadWebhook = {
  strategy: "Webhook",
  webhook: { conversionReviewVersions: ["v1"], clientConfig: { url: "https://127.0.0.1:1/convert" } },
};

/**
 * Installs small CRDs that accept any fields, or the real ones if MUSTER_UPSTREAM names a folder of them, and waits
 * until they can be watched. A CRD that is there already is left as it is.
 */
export async function installCrds({ client }: { client: Client }, options: CrdOptions = {}): Promise<void> {
  const { kinds = Object.keys(customKinds) as CustomKind[], dynamoVersion = "v1beta1", dynamoOperatorDown } = options;

  async function install(kind: CustomKind): Promise<void> {
    const info = customKinds[kind];
    const dynamo = kind.startsWith("Dynamo");
    const converted = dynamo && dynamoOperatorDown;
    const stored = converted ? "v1alpha1" : dynamo ? dynamoVersion : info.version;
    const served = converted ? [stored, info.version] : [stored];
    const name = `${info.plural}.${info.group}`;
    const existing = (await client.find({ ...crdType, name })) as Crd | undefined;
    if (existing && !existing.spec.versions.some((version) => version.name === stored)) {
      throw new Error(`${name} is installed already, without ${stored}. Remove it first, with removeCrds.`);
    }
    if (!existing) {
      const upstream = process.env.MUSTER_UPSTREAM;
      const { spec } = upstream ? await readUpstream(upstream, info) : smallCrd(kind, info, served);
      const versions = spec.versions
        .filter((version) => served.includes(version.name))
        .map((version) => ({ ...version, storage: version.name === stored }));
      const conversion = converted ? deadWebhook : undefined;
      // The API server asks this of any CRD in a group of Kubernetes' own.
      const annotations = { "api-approved.kubernetes.io": "unapproved, for tests" };
      await client.create({ ...crdType, metadata: { name, annotations }, spec: { ...spec, versions, conversion } });
    }
    for (const version of served) {
      await waitFor(`${name} to enter discovery`, () => isDiscovered(client, info, version));
    }
    // A list at resourceVersion 0 is answered from the watch cache, and so only once that is ready.
    const cachedList = `/apis/${info.group}/${stored}/${info.plural}?resourceVersion=0`;
    await waitFor(`${name} to be served`, () => client.request("GET", cachedList).then(Boolean, ignore(404, 429)));
  }

  // A few at a time: some are megabytes, and all together outlast the API server's timeout on a busy machine.
  const wanted = [...new Set(kinds)];
  const atOnce = 10;
  for (let at = 0; at < wanted.length; at += atOnce) await Promise.all(wanted.slice(at, at + atOnce).map(install));
}

/** Deletes the CRDs and their objects, finalizers or not, and waits until they are gone. */
export async function removeCrds({ client }: { client: Client }, kinds: readonly CustomKind[]): Promise<void> {
  for (const kind of kinds) {
    const { group, plural } = customKinds[kind];
    const crd = (await client.find({ ...crdType, name: `${plural}.${group}` })) as Crd | undefined;
    if (!crd) continue;
    for (const object of await client.list({
      apiVersion: `${group}/${crd.spec.versions[0]?.name ?? ""}`,
      kind: kindNameOf(kind),
    })) {
      if (object.metadata.finalizers) await client.mergePatch(object, { metadata: { finalizers: null } });
    }
    await client.delete(crd);
    await waitFor(`${kind} to be removed`, async () => !(await client.find(crd)));
    for (const { name: version } of crd.spec.versions) {
      await waitFor(
        `${kind} to leave discovery`,
        async () => !(await isDiscovered(client, customKinds[kind], version)),
      );
    }
  }
}

/** Asks the server every time: its discovery trails its CRDs, and the client remembers kinds that have gone. */
async function isDiscovered(client: Client, { group, plural }: CustomKindInfo, version: string): Promise<boolean> {
  const list = (await client.request("GET", `/apis/${group}/${version}`).catch(ignore(404))) as
    { readonly resources: readonly { readonly name: string }[] } | undefined;
  return list?.resources.some(({ name }) => name === plural) ?? false;
}

function smallCrd(kind: CustomKind, info: CustomKindInfo, served: readonly string[]): Pick<Crd, "spec"> {
  const { group, scope, plural, shortNames, status } = info;
  const versions = served.map((name) => ({
    name,
    served: true,
    schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
    subresources: status ? { status: {} } : {},
  }));
  const spec = { group, scope, names: { kind: kindNameOf(kind), plural, shortNames }, versions };
  return { spec };
}

export async function readUpstream(folder: string, { group, plural }: CustomKindInfo): Promise<Crd> {
  const file = join("crds", `${group}_${plural}.yaml`);
  const path = (await readdir(folder, { recursive: true })).find((entry) => entry.endsWith(file));
  if (!path) throw new Error(`MUSTER_UPSTREAM is ${folder}, which holds no */${file}.`);
  // These files run to megabytes, and js-yaml reads them much faster than yaml does.
  return load(await readFile(join(folder, path), "utf8")) as Crd;
}
