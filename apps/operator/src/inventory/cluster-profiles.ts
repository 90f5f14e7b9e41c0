import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { accessOfEntries, check, describe, optional } from "@muster/kube/kubeconfig";
import { SourceError } from "@muster/kube/source";
import { isRecord } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";
import { z } from "zod";
import { keeping, labelsOf, narrowed, oncePerObject, originOf, parseJson, qualified } from "./hub-objects.js";
import type { Narrowing } from "./hub-objects.js";
import { hubSource } from "./hub.js";
import type { Hub } from "./hub.js";
import { orBroken } from "./source.js";
import type { ClusterSource, Entry, Unnamed } from "./source.js";

const profiles: Resource = {
  group: "multicluster.x-k8s.io",
  kind: "ClusterProfile",
  plural: "clusterprofiles",
  versions: ["v1alpha1"],
  namespaced: true,
};

const texts = optional(z.array(z.string()));
const providerSchema = z.object({
  name: z.string(),
  execConfig: z.looseObject({
    apiVersion: z.string(),
    command: z.string(),
    args: texts,
    env: optional(z.array(z.object({ name: z.string(), value: z.string() }))),
  }),
  profileSourcedCLIArgsPolicy: optional(z.enum(["Ignore", "Append"])).optional(),
  profileSourcedEnvVarsPolicy: optional(z.enum(["Ignore", "AppendIfNotExists", "Replace"])).optional(),
});
export type Provider = z.output<typeof providerSchema>;

const extensions = optional(z.array(z.object({ name: z.string(), extension: z.unknown() })));
const offers = optional(z.array(z.object({ name: z.string(), cluster: z.looseObject({ extensions }) })));
const statusSchema = z.object({ accessProviders: offers, credentialProviders: offers });

/** A profile holds no credentials. The file says which programs get them. */
export async function readProviders(path: string): Promise<Provider[]> {
  try {
    const file = parseJson(new TextDecoder().decode(await readFile(path)), "it");
    return check(z.object({ providers: z.array(providerSchema).min(1) }), file, "it").providers.map((provider) => {
      const { command } = provider.execConfig;
      const found = command.includes("/") ? resolve(dirname(path), command) : command;
      return { ...provider, execConfig: { ...provider.execConfig, command: found } };
    });
  } catch (error) {
    throw new SourceError("invalid-input", `cannot use the provider file ${path}: ${describe(error)}`);
  }
}

export function profileSource(hub: Hub, options: Narrowing, providers: readonly Provider[]): ClusterSource {
  const entryOf = oncePerObject(async (profile): Promise<Entry> => {
    const origin = originOf(profile);
    const access = await orBroken(origin, () => profileAccess(profile, providers, hub.allowlist.files));
    const name = qualified(profile.metadata.name, profile, options);
    return { access: { ...access, name }, labels: labelsOf(profile), origin };
  });
  const kinds = [{ resource: narrowed(profiles, options), prune }];
  const name = `cluster-profiles${options.namespace ? `=${options.namespace}` : ""}`;
  return hubSource(name, hub, kinds, ([found = []]) => Promise.all(found.map(entryOf)));
}

function prune(profile: KubeObject): KubeObject {
  const { accessProviders, credentialProviders } = isRecord(profile.status) ? profile.status : {};
  return keeping(profile, { status: { accessProviders, credentialProviders } });
}

export async function profileAccess(
  profile: KubeObject,
  providers: readonly Provider[],
  files: readonly string[],
): Promise<Unnamed> {
  const { accessProviders = [], credentialProviders = [] } = check(statusSchema, profile.status, "its status");
  const offered = new Map([...credentialProviders, ...accessProviders].map(({ name, cluster }) => [name, cluster]));
  const provider = providers.find(({ name }) => offered.has(name));
  const cluster = provider && offered.get(provider.name);
  if (!provider || !cluster) {
    const names = [...offered.keys()].join(", ");
    throw new Error(
      names ? `the provider file has none of its access providers: ${names}` : "it has no access providers yet",
    );
  }

  const { execConfig, profileSourcedCLIArgsPolicy: forArgs, profileSourcedEnvVarsPolicy: forEnv = "Ignore" } = provider;
  function extension<T>(name: string, schema: z.ZodType<T>): T | undefined {
    const found = cluster?.extensions?.find((one) => one.name === `clusterprofiles.multicluster.x-k8s.io/exec/${name}`);
    return found && check(schema, found.extension, `its ${name}`);
  }
  const moreArgs = forArgs === "Append" ? extension("additional-args", texts) : undefined;
  const moreEnv = forEnv === "Ignore" ? undefined : extension("additional-envs", z.record(z.string(), z.string()));
  const ownEnv = Object.fromEntries((execConfig.env ?? []).map(({ name, value }) => [name, value]));
  const env = forEnv === "Replace" ? { ...ownEnv, ...moreEnv } : { ...moreEnv, ...ownEnv };
  const args = [...(execConfig.args ?? []), ...(moreArgs ?? [])];

  const exec = { ...execConfig, args, env: Object.entries(env).map(([name, value]) => ({ name, value })) };
  const entries = { cluster: { value: cluster, directory: "/" }, user: { value: { exec }, directory: "/" } };
  // The command comes from the administrator, and only the cluster from the profile.
  return accessOfEntries(entries, process.env, { files, commands: "any" });
}
