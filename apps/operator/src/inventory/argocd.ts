import { namespacePattern } from "@muster/fleet/policy";
import { accessOfEntries, check, optional } from "@muster/kube/kubeconfig";
import { isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { z } from "zod";
import { keeping, labelsOf, narrowed, oncePerObject, originOf, parseJson, secrets, textIn } from "./hub-objects.js";
import type { Narrowing } from "./hub-objects.js";
import { hubSource } from "./hub.js";
import type { Hub } from "./hub.js";
import { orBroken } from "./source.js";
import type { ClusterSource, Entry, Unnamed } from "./source.js";

export interface ArgoOptions extends Narrowing {
  /** A Secret for Argo CD's own cluster that has no credentials means the hub, as Muster reaches it. */
  readonly useHubCredentials?: boolean | undefined;
}

const typeLabel = "argocd.argoproj.io/secret-type";
const ownServer = "https://kubernetes.default.svc";

/** Argo CD reads its JSON with Go, which matches a field's name in any letter case. */
function inAnyCase<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const names = new Map(Object.keys(shape).map((name) => [name.toLowerCase(), name]));
  const respelt = (value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([key, field]) => [names.get(key.toLowerCase()) ?? key, field]))
      : value;
  return z.preprocess(respelt, z.object(shape));
}

const text = optional(z.string());
const flag = optional(z.boolean());
const configSchema = inAnyCase({
  bearerToken: text,
  username: text,
  password: text,
  proxyUrl: text,
  disableCompression: flag,
  tlsClientConfig: optional(
    inAnyCase({ insecure: flag, serverName: text, caData: text, certData: text, keyData: text }),
  ),
  execProviderConfig: optional(
    inAnyCase({
      apiVersion: text,
      command: text,
      args: optional(z.array(z.string())),
      env: optional(z.record(z.string(), z.string())),
      installHint: text,
      provideClusterInfo: flag,
    }),
  ),
  awsAuthConfig: optional(inAnyCase({ clusterName: z.string(), roleARN: text, profile: text })),
});
type ArgoConfig = z.output<typeof configSchema>;

/** Always one namespace: anywhere else, whoever can create a Secret could add a cluster. */
export function argoSource(hub: Hub, options: ArgoOptions): ClusterSource {
  const { namespace = "argocd", selector } = options;
  const resource = narrowed({ ...secrets, withLabel: `${typeLabel}=cluster` }, { namespace, selector });
  const entryOf = oncePerObject((secret) => argoEntry(secret, hub, options));
  const prune = (secret: KubeObject): KubeObject => keeping(secret, { data: secret.data });
  return hubSource(`argocd=${namespace}`, hub, [{ resource, prune }], ([found = []]) =>
    Promise.all(found.map(entryOf)),
  );
}

export async function argoEntry(secret: KubeObject, hub: Hub, options: ArgoOptions): Promise<Entry> {
  const origin = originOf(secret);
  const { [typeLabel]: type, ...labels } = labelsOf(secret);
  const written = textIn(secret, "name").trim();
  const isName = /^\P{C}{1,253}$/u.test(written);
  const access = await orBroken(origin, async () => {
    if (written !== "" && !isName) throw new Error("its name is not one line of at most 253 characters");
    return { ...(await accessOf(secret, hub, options)), limit: limitOf(secret) };
  });
  return { access: { ...access, name: isName ? written : secret.metadata.name }, labels, origin };
}

async function accessOf(secret: KubeObject, hub: Hub, { useHubCredentials }: ArgoOptions): Promise<Unnamed> {
  const server = textIn(secret, "server")
    .trim()
    .replace(/(?<!\/)\/+$/, "");
  const config = check(configSchema, parseJson(textIn(secret, "config").trim() || "{}", "its config"), "its config");
  const { insecure, serverName, caData, certData, keyData } = config.tlsClientConfig ?? {};
  const cluster = {
    server,
    "certificate-authority-data": caData,
    "insecure-skip-tls-verify": insecure,
    "tls-server-name": serverName,
    "proxy-url": config.proxyUrl,
    "disable-compression": config.disableCompression,
  };
  const certificate = { "client-certificate-data": certData, "client-key-data": keyData };
  const login = { token: config.bearerToken, username: config.username, password: config.password };
  const exec = pluginOf(config);
  const accessAs = (user: object): Promise<Unnamed> =>
    accessOfEntries(
      { cluster: { value: cluster, directory: "/" }, user: { value: { ...certificate, ...user }, directory: "/" } },
      process.env,
      hub.allowlist,
    );
  // As in Argo CD, a plugin comes before a token or a password. Those still serve if Muster may not run it.
  const access = await accessAs(exec ? { exec } : login).catch((error: unknown) => {
    if (exec && (login.token ?? login.username) !== undefined) return accessAs(login);
    throw error;
  });
  if (server !== ownServer) return access;

  // That address means the hub. Nothing of the Secret's has a say in where credentials for it are sent.
  const { name, context, user: hubUser, impersonate, ...way } = hub.access;
  if (Object.values({ ...certificate, ...login, exec }).some(Boolean)) return { ...way, user: access.user };
  if (useHubCredentials) return { ...way, context, user: hubUser, impersonate };
  throw new Error(
    "it is the hub itself and has no credentials; to use Muster's own, set useHubCredentials on the source",
  );
}

function pluginOf({ awsAuthConfig: aws, execProviderConfig: exec }: ArgoConfig): object | undefined {
  if (!aws) return exec && { ...exec, env: Object.entries(exec.env ?? {}).map(([name, value]) => ({ name, value })) };
  const flags = Object.entries({
    "--cluster-name": aws.clusterName,
    "--role-arn": aws.roleARN,
    "--profile": aws.profile,
  });
  return {
    apiVersion: "client.authentication.k8s.io/v1beta1",
    command: "argocd-k8s-auth",
    args: ["aws", ...flags.filter(([, value]) => value !== undefined).flat()],
  };
}

function limitOf(secret: KubeObject): Unnamed["limit"] {
  const namespaces = textIn(secret, "namespaces")
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  if (namespaces.length === 0) return undefined;
  if (!namespaces.every((name) => namespacePattern.test(name)))
    throw new Error("its namespaces are not names separated by commas");
  return { namespaces, clusterResources: textIn(secret, "clusterResources").trim() === "true" };
}
