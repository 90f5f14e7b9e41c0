import { resolve, sep } from "node:path";
import { createSecureContext } from "node:tls";
import type { ClusterAccess, ExecPlugin, Impersonation, Material, OidcProvider, User } from "../auth/access.js";
import { readMaterial } from "../auth/material.js";
import { describe } from "../errors.js";
import { isProxyProtocol } from "../http/url.js";
import { SourceError } from "../source.js";
import { checkAllowlist, type Allowlist } from "./allowlist.js";
import type { Entry, Kubeconfig } from "./files.js";
import { proxyFromEnvironment } from "./proxy-environment.js";
import { check, clusterSchema, contextSchema, labelsSchema, userSchema } from "./schema.js";
import type { ClusterEntry, UserEntry } from "./schema.js";

const labelsExtension = "muster.dev/labels";

export interface Context extends ClusterAccess {
  /** From the context's extension `muster.dev/labels`. */
  readonly labels?: Readonly<Record<string, string>>;
}

/** Turns a context into what is needed to connect, having checked all that can be checked without connecting. */
export async function accessOf(
  config: Kubeconfig,
  name: string,
  env: NodeJS.ProcessEnv,
  allowlist?: Allowlist,
): Promise<Context> {
  try {
    const context = check(contextSchema, config.context.get(name)?.value, "it");
    const extension = context.extensions?.find((one) => one.name === labelsExtension)?.extension;
    const labels = extension === undefined ? undefined : check(labelsSchema, extension, `its ${labelsExtension}`);
    const cluster = entryOf(config, "cluster", context.cluster);
    const user = context.user === undefined ? { value: {}, directory: "" } : entryOf(config, "user", context.user);
    return { ...(await accessOfEntries({ cluster, user }, env, allowlist)), name, context: name, labels };
  } catch (error) {
    throw new SourceError("invalid-input", `context ${JSON.stringify(name)}: ${describe(error)}`);
  }
}

/** Without an allowlist the entries are trusted to read any file and run any program. */
export async function accessOfEntries(
  entries: { readonly cluster: Entry; readonly user: Entry },
  env: NodeJS.ProcessEnv,
  allowlist?: Allowlist,
): Promise<Omit<ClusterAccess, "name">> {
  const cluster = check(clusterSchema, entries.cluster.value, "its cluster");
  const user = check(userSchema, entries.user.value, "its user");
  if (allowlist) checkAllowlist(allowlist, cluster, user);
  const url = serverOf(cluster);
  const access = {
    server: url.origin + url.pathname.replace(/(?<!\/)\/+$/, ""),
    proxyUrl: proxyOf(url, env, cluster["proxy-url"]),
    disableCompression: cluster["disable-compression"],
    impersonate: impersonationOf(user),
  };
  // Like kubectl, never send credentials in the clear.
  if (url.protocol === "http:") return access;

  const authority = await pemOf(cluster, "certificate-authority", entries.cluster.directory);
  if (authority && cluster["insecure-skip-tls-verify"]) {
    throw new Error("its cluster has both a certificate authority and insecure-skip-tls-verify");
  }
  return {
    ...access,
    certificateAuthority: authority?.material,
    tlsServerName: cluster["tls-server-name"],
    insecureSkipTlsVerify: cluster["insecure-skip-tls-verify"],
    user: await userOf(
      user,
      entries.user.directory,
      clusterInfoOf(cluster, authority?.text),
      oidcOf(user, entries.user, allowlist),
    ),
  };
}

export function proxyOf(server: URL, env: NodeJS.ProcessEnv, configured?: string): string | undefined {
  const proxy = configured ?? proxyFromEnvironment(server, env);
  if (proxy === undefined || (URL.canParse(proxy) && isProxyProtocol(new URL(proxy)))) return proxy;
  const origin = configured === undefined ? "the proxy in the environment" : "proxy-url";
  throw new SourceError("invalid-input", `${origin} is not an http, https or socks5 URL`);
}

function entryOf(config: Kubeconfig, section: "cluster" | "user", name: string | undefined): Entry {
  if (name === undefined) throw new Error(`it names no ${section}`);
  const entry = config[section].get(name);
  if (!entry) throw new Error(`its ${section} ${JSON.stringify(name)} is not defined`);
  return entry;
}

function serverOf({ server }: ClusterEntry): URL {
  if (server === undefined) throw new Error("its cluster has no server");
  const address = server.includes("://") ? server : `https://${server}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) throw new Error("its server is not an http or https URL");
  return new URL(address);
}

async function pemOf<Field extends string>(
  entry: Partial<Record<NoInfer<Field | `${Field}-data`>, string>>,
  field: Field,
  directory: string,
): Promise<{ material: Material; text: string } | undefined> {
  const data: string | undefined = entry[`${field}-data`];
  const path: string | undefined = entry[field];
  if (data === undefined && path === undefined) return undefined;
  // A key pasted into the field for a path must not end up in "no such file".
  if (path !== undefined && /-----BEGIN|^LS0tLS1/.test(path))
    throw new Error(`${field} is not a path: use ${field}-data`);
  const material =
    data === undefined ? { file: resolve(directory, path ?? "") } : { text: Buffer.from(data, "base64").toString() };
  const text = await readMaterial(material);
  if (text.includes("-----BEGIN ")) return { material, text };
  throw new Error("file" in material ? `${material.file} is not a PEM file` : `${field}-data is not base64 of PEM`);
}

async function userOf(user: UserEntry, directory: string, clusterInfo: unknown, oidc?: OidcProvider): Promise<User> {
  const { username, password = "" } = user;
  const token = oidc ? undefined : await tokenOf(user, directory);
  if ((token ?? oidc) && username !== undefined) throw new Error("its user has both a token and a username");
  return {
    token,
    basic: username === undefined ? undefined : { username, password },
    certificate: await certificateOf(user, directory),
    exec: pluginOf(user, directory, clusterInfo),
    oidc,
  };
}

/** Undefined unless the token can be refreshed. */
function oidcOf(
  user: UserEntry,
  { directory, file, name = "" }: Entry,
  allowlist?: Allowlist,
): OidcProvider | undefined {
  const { token, tokenFile, "auth-provider": provider } = user;
  if ((token ?? tokenFile) !== undefined || provider?.name !== "oidc" || !provider.config) return undefined;
  const { config } = provider;
  const { "idp-issuer-url": issuer, "client-id": clientId, "refresh-token": refreshToken } = config;
  const { "idp-certificate-authority": path, "idp-certificate-authority-data": data } = config;
  if (issuer === undefined || clientId === undefined || refreshToken === undefined) return undefined;
  if (data === undefined && path !== undefined && allowlist?.files.includes(path) === false) return undefined;
  const inFile = path === undefined ? undefined : { file: resolve(directory, path) };
  return {
    issuer,
    clientId,
    clientSecret: config["client-secret"],
    certificateAuthority: data === undefined ? inFile : { text: Buffer.from(data, "base64").toString() },
    idToken: config["id-token"],
    refreshToken,
    savedIn: file === undefined ? undefined : { file, user: name },
  };
}

async function tokenOf(user: UserEntry, directory: string): Promise<Material | undefined> {
  const { token, tokenFile, "auth-provider": provider } = user;
  if (tokenFile !== undefined) {
    const material = { file: resolve(directory, tokenFile) };
    try {
      await readMaterial(material);
      return material;
    } catch (error) {
      if (token === undefined) throw error;
    }
  }
  const text = token ?? provider?.config?.["id-token"];
  if (text !== undefined) return { text };
  if (provider?.name === "oidc") throw new Error("its oidc auth-provider has no id-token, and cannot get one: log in");
  if (provider)
    throw new Error(`the auth-provider ${JSON.stringify(provider.name)} is not supported: use an exec plugin`);
  return undefined;
}

async function certificateOf(user: UserEntry, directory: string): Promise<User["certificate"]> {
  const cert = await pemOf(user, "client-certificate", directory);
  if (!cert) return undefined;
  const key = await pemOf(user, "client-key", directory);
  if (!key) throw new Error("its user has a client certificate but no client key");
  try {
    createSecureContext({ cert: cert.text, key: key.text });
  } catch (cause) {
    throw new Error(`its client certificate and key cannot be used: ${describe(cause)}`, { cause });
  }
  return { cert: cert.material, key: key.material };
}

function pluginOf({ exec }: UserEntry, directory: string, clusterInfo: unknown): ExecPlugin | undefined {
  if (!exec) return undefined;
  const { apiVersion, command, args = [], env = [], installHint } = exec;
  if (exec.interactiveMode === "Always") throw new Error("its exec plugin needs a terminal (interactiveMode: Always)");
  return {
    apiVersion,
    command: command.includes(sep) ? resolve(directory, command) : command,
    args,
    env: Object.fromEntries(env.map(({ name, value = "" }) => [name, value])),
    installHint,
    clusterInfo: exec.provideClusterInfo ? clusterInfo : undefined,
  };
}

function clusterInfoOf(cluster: ClusterEntry, authority: string | undefined): unknown {
  const { extensions, "certificate-authority": path, ...shared } = cluster;
  return {
    ...shared,
    "certificate-authority-data": authority && Buffer.from(authority).toString("base64"),
    config: extensions?.find(({ name }) => name === "client.authentication.k8s.io/exec")?.extension,
  };
}

function impersonationOf(entry: UserEntry): Impersonation | undefined {
  const { as: user, "as-uid": uid, "as-groups": groups = [], "as-user-extra": extra = {} } = entry;
  if (user !== undefined) return { user, uid, groups, extra };
  if (uid === undefined && groups.length + Object.keys(extra).length === 0) return undefined;
  throw new Error("its user has as-uid, as-groups or as-user-extra without as");
}
