// `@muster/fleet/policy`
import { parseDuration } from "@muster/api/fleet";
import { readOnly } from "@muster/controllers/settings";
import type { ControllerName, Policy } from "@muster/controllers/settings";
import { parseSelector } from "@muster/engine/label-selector";
import type { ClusterAccess } from "@muster/kube";
import type { Extensions } from "../extensions/extensions.js";
import type { Config, PolicyConfig, SourceConfig } from "./schema.js";

export { isHttpUrl, prometheusName, urlForm } from "./alerts.js";
export { mostNamespaces, namespacePattern } from "./namespaces.js";
export type { Config, SourceConfig };

/** They stand in for the file's top-level keys. */
export interface PolicyFlags {
  readonly manage?: readonly ControllerName[] | undefined;
  readonly operandNamespace?: string | undefined;
  readonly namespaces?: readonly string[] | undefined;
}

/** A cluster as its source describes it. */
export interface Found {
  readonly name: string | undefined;
  readonly labels?: Readonly<Record<string, string>>;
  readonly limit?: ClusterAccess["limit"];
}

export interface Configured extends Pick<Found, "limit"> {
  readonly labels: Readonly<Record<string, string>>;
  readonly policy: Policy;
}

/**
 * Later layers win, key by key: the cluster's source, the environment, the file, the flags, the groups that select the
 * cluster, and the file's entry for it.
 */
export function configure(
  cluster: Found,
  config: Config = {},
  { manage, operandNamespace, namespaces }: PolicyFlags = {},
  env: NodeJS.ProcessEnv = process.env,
): Configured {
  // The GPU Operator's own names for them.
  const images = {
    draDriver: env.DRA_DRIVER_IMAGE,
    dcgm: env.DCGM_IMAGE,
    dcgmExporter: env.DCGM_EXPORTER_IMAGE,
    validator: env.VALIDATOR_IMAGE,
  };
  const { clusters = {}, groups = [] } = config;
  const own = (cluster.name !== undefined && Object.hasOwn(clusters, cluster.name) ? clusters[cluster.name] : {}) ?? {};
  const labels = { ...cluster.labels, ...own.labels };
  const layers: PolicyConfig[] = [
    { gpucluster: { images } },
    config,
    { manage: manage && [...manage], namespaces: namespaces && [...namespaces], gpucluster: { operandNamespace } },
    ...groups.filter(({ selector }) => parseSelector(selector)(labels)),
    own,
  ];
  return { labels, limit: limitOf(cluster.limit, layers), policy: layers.reduce<Policy>(overlay, readOnly) };
}

/** What every cluster's spec takes from the configuration as it is. */
export function extensionsOf({ rules, systems, plugins, deadlines, statusLabels }: Config = {}): Extensions {
  const { start = "", lostReadiness = "" } = deadlines ?? {};
  const inMs = deadlines && { startMs: parseDuration(start), lostReadinessMs: parseDuration(lostReadiness) };
  return { rules, systems, plugins, deadlines: inMs, statusLabels };
}

export function policyOf(
  name: string | undefined,
  config?: Config,
  flags?: PolicyFlags,
  env?: NodeJS.ProcessEnv,
): Policy {
  return configure({ name }, config, flags, env).policy;
}

function limitOf(found: Found["limit"], layers: readonly PolicyConfig[]): Found["limit"] {
  const namespaces = layers.findLast((layer) => layer.namespaces)?.namespaces ?? found?.namespaces;
  const { clusterResources = true } = layers.findLast((layer) => layer.clusterResources !== undefined) ?? found ?? {};
  return namespaces && { namespaces: [...new Set(namespaces)].sort(), clusterResources };
}

function overlay({ settings, ...policy }: Policy, layer: PolicyConfig): Policy {
  const { images, ...gpucluster } = layer.gpucluster ?? {};
  return {
    manage: [...new Set(layer.manage ?? policy.manage)],
    writesPerSecond: layer.writesPerSecond ?? policy.writesPerSecond,
    settings: {
      mnnvl: over(settings.mnnvl, layer.mnnvl),
      gpucluster: over(settings.gpucluster, { ...gpucluster, images: over(settings.gpucluster.images, images) }),
      lwsWorkloads: over(settings.lwsWorkloads, layer.lwsWorkloads),
    },
  };
}

function over<T extends object>(base: T, layer: Partial<T> = {}): T {
  return {
    ...base,
    ...Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== undefined && value !== "")),
  };
}
