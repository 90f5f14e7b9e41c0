import { existsSync } from "node:fs";
import { isIPv6 } from "node:net";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import type { ClusterAccess } from "../access.js";
import { describe } from "../errors.js";
import { SourceError } from "../source.js";
import { accessOf, proxyOf } from "./access-of.js";
import { loadKubeconfig, type Kubeconfig } from "./files.js";

export interface ContextOptions {
  /** Used alone, and must exist. Otherwise `KUBECONFIG`, else `~/.kube/config`, else the pod's service account. */
  readonly kubeconfig?: string;
  /** The current context if there are none. */
  readonly contexts?: readonly string[];
  readonly allContexts?: boolean;
}

interface Surroundings {
  readonly env: NodeJS.ProcessEnv;
  readonly home: string;
  readonly serviceAccount: string;
}

export async function selectContexts(
  { kubeconfig, contexts = [], allContexts = false }: ContextOptions,
  surroundings: Surroundings = {
    env: process.env,
    home: homedir(),
    serviceAccount: "/var/run/secrets/kubernetes.io/serviceaccount",
  },
): Promise<ClusterAccess[]> {
  const { env, home } = surroundings;
  const searched = env.KUBECONFIG ? env.KUBECONFIG.split(delimiter).filter(Boolean) : [join(home, ".kube", "config")];
  const config = await loadKubeconfig(kubeconfig ? [kubeconfig] : searched, { mustExist: Boolean(kubeconfig) });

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

  const clusters: ClusterAccess[] = [];
  for (const name of allContexts ? config.context.keys() : chosenContexts(config, contexts)) {
    try {
      clusters.push(await accessOf(config, name, env));
    } catch (error) {
      if (!allContexts) throw error;
      clusters.push({ name, context: name, server: "", problem: describe(error) });
    }
  }
  return clusters;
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
