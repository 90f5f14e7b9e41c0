import { existsSync } from "node:fs";
import { isIPv6 } from "node:net";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import type { ClusterAccess } from "../auth/access.js";
import { describe } from "../errors.js";
import { SourceError } from "../source.js";
import { accessOf, proxyOf, type Context } from "./access-of.js";
import type { Allowlist } from "./allowlist.js";
import { loadKubeconfig, type Kubeconfig } from "./files.js";

export interface ContextOptions {
  /** Used alone, and must exist. Otherwise `KUBECONFIG`, else `~/.kube/config`, else the pod's service account. */
  readonly kubeconfig?: string;
  /** The current context if there are none. */
  readonly contexts?: readonly string[];
  readonly allContexts?: boolean;
  /** One of `contexts` that is broken or gone becomes a cluster with a `problem`, as with `allContexts`. */
  readonly tolerant?: boolean;
}

interface Surroundings {
  readonly env: NodeJS.ProcessEnv;
  readonly home: string;
  readonly serviceAccount: string;
}

export async function selectContexts(
  { kubeconfig, contexts = [], allContexts = false, tolerant = allContexts }: ContextOptions,
  surroundings: Surroundings = {
    env: process.env,
    home: homedir(),
    serviceAccount: "/var/run/secrets/kubernetes.io/serviceaccount",
  },
): Promise<Context[]> {
  const { env, home } = surroundings;
  const searched = kubeconfigPaths(kubeconfig, env, home);
  const config = await loadKubeconfig(searched, { mustExist: Boolean(kubeconfig) });

  if (config.context.size === 0) {
    const own = kubeconfig || contexts.length > 0 ? undefined : inCluster(surroundings);
    if (own) return [own];
    throw new SourceError(
      "invalid-input",
      config.files.length === 0
        ? `no kubeconfig found at ${searched.join(", ")}: give --kubeconfig or set KUBECONFIG`
        : `there are no contexts in ${config.files.join(", ")}`,
    );
  }

  const clusters: Context[] = [];
  const names = allContexts ? config.context.keys() : tolerant ? new Set(contexts) : chosenContexts(config, contexts);
  for (const name of names) {
    try {
      if (!config.context.has(name)) throw new Error(`context ${JSON.stringify(name)} does not exist`);
      clusters.push(await accessOf(config, name, env));
    } catch (error) {
      if (!tolerant) throw error;
      clusters.push({ name, context: name, server: "", problem: describe(error) });
    }
  }
  return clusters;
}

export function kubeconfigPaths(kubeconfig: string | undefined, env = process.env, home = homedir()): string[] {
  if (kubeconfig) return [kubeconfig];
  return env.KUBECONFIG ? env.KUBECONFIG.split(delimiter).filter(Boolean) : [join(home, ".kube", "config")];
}

/** For a kubeconfig that stands for one cluster: its current context, or its only one. */
export async function soleContext(config: Kubeconfig, allowlist?: Allowlist): Promise<Context> {
  const [first, second] = config.context.keys();
  const name = second === undefined ? first : config.currentContext;
  if (name !== undefined && config.context.has(name)) return accessOf(config, name, process.env, allowlist);
  const lack = first === undefined ? "no contexts" : "several contexts, and none of them is the current-context";
  throw new SourceError("invalid-input", `kubeconfig ${config.files.join(", ")} has ${lack}`);
}

function chosenContexts({ context, currentContext }: Kubeconfig, asked: readonly string[]): Iterable<string> {
  const refuse = (problem: string): SourceError =>
    new SourceError("invalid-input", `${problem}; the known contexts are ${[...context.keys()].sort().join(", ")}`);
  const names = asked.length > 0 || currentContext === undefined ? asked : [currentContext];
  if (names.length === 0) throw refuse("no current context is set: give --context or --all-contexts");
  const unknown = names.find((name) => !context.has(name));
  if (unknown !== undefined) throw refuse(`context ${JSON.stringify(unknown)} does not exist`);
  return new Set(names);
}

function inCluster({ env, serviceAccount }: Surroundings): ClusterAccess | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env;
  const token = join(serviceAccount, "token");
  if (!host || !port || !existsSync(token)) return undefined;
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  return {
    name: "in-cluster",
    server,
    proxyUrl: proxyOf(new URL(server), env),
    certificateAuthority: { file: join(serviceAccount, "ca.crt") },
    user: { token: { file: token } },
  };
}
