import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { FleetError } from "@muster/api/fleet";
import type { ClusterInfo, Fleet, Target } from "@muster/api/fleet";
import type { Entry } from "@muster/operator/inventory";
import type { ClusterSpec } from "@muster/fleet";
import { configure, extensionsOf, namespacePattern } from "@muster/fleet/policy";
import type { Logger } from "@muster/query";
import { connectOptions } from "./client-flags.js";
import { usageError } from "./exit.js";
import { inventoryOf } from "./inventory.js";
import { parseObject } from "./options.js";
import type { OriginOptions, QueryOptions, SourceOptions } from "./options.js";
import { whileSyncing } from "./output/progress.js";
import { note } from "./output/terminal.js";
import { version } from "./version.js";

const exampleFolder = fileURLToPath(new URL("example", import.meta.url));

export function isDump({ filename, example }: OriginOptions): boolean {
  return filename !== undefined || example === true;
}

/** Whether the flags or the configuration say where the clusters are. */
export function namesSource(options: OriginOptions): boolean {
  const { filename, kubeconfig, context, allContexts, kubeconfigDir, inventory, configuration } = options;
  const sources = configuration?.inventory?.sources;
  return [filename, kubeconfig, context, allContexts, kubeconfigDir, inventory, sources].some(Boolean);
}

/** Each source's code is loaded only when it is chosen: a dump needs neither gRPC nor a Kubernetes client. */
export async function clusterSpecs(options: OriginOptions): Promise<ClusterSpec[]> {
  if (isDump(options)) return dumpSpecs(options);
  const { openSources, readInventory, specOf } = await import("@muster/operator/inventory");
  const sources = await openSources({ ...inventoryOf(options, options.configuration?.inventory), version });
  const entries = await readInventory(sources);
  if (entries.length === 0) throw usageError(`there are no clusters in ${sources.map(({ name }) => name).join(", ")}`);
  return entries.map((entry) => ({ ...specOf(entry, options.configuration, options, version), logs: options.logs }));
}

/** Resolves once it has told the clusters, and tells them again whenever they change. */
export async function followClusterSpecs(
  options: OriginOptions,
  tell: (specs: readonly ClusterSpec[]) => void,
  logger: Logger,
  signal: AbortSignal,
): Promise<void> {
  if (isDump(options)) return dumpSpecs(options).then(tell);
  const { followInventory, openSources, specOf } = await import("@muster/operator/inventory");
  const sources = await openSources({ ...inventoryOf(options, options.configuration?.inventory), version });
  const specFor = (entry: Entry): ClusterSpec => ({
    ...specOf(entry, options.configuration, options, version),
    logs: options.logs,
  });
  await followInventory(sources, (entries) => tell(entries.map(specFor)), logger, signal);
}

async function dumpSpecs(options: OriginOptions): Promise<ClusterSpec[]> {
  const { findDumps } = await import("@muster/kube/dump");
  const paths = options.filename ?? (await readdir(exampleFolder)).map((cluster) => join(exampleFolder, cluster));
  return (await findDumps(paths)).map((dump) => {
    const { labels, policy } = configure({ name: dump.name }, options.configuration, options);
    return {
      type: "dump",
      dump: { ...dump, now: options.now },
      logs: options.logs ?? options.example,
      labels,
      policy,
      ...extensionsOf(options.configuration),
    };
  });
}

interface FleetOptions extends SourceOptions {
  /** The fleet will be asked to plan. */
  readonly plans?: boolean;
  readonly namespace?: string | undefined;
}

type OpenFleet = Fleet & { close(): void };

/** Gives `use` the fleet, once the clusters that this process reads itself have been listed. */
export async function withFleet<T>(
  options: FleetOptions,
  use: (fleet: Fleet) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const fleet =
    options.server === undefined
      ? await openHere(await clusterSpecs(options), options, signal)
      : (await import("@muster/api")).connect(options.server, connectOptions(options));
  try {
    return await use(fleet);
  } finally {
    fleet.close();
  }
}

async function openHere(
  specs: readonly ClusterSpec[],
  options: FleetOptions,
  signal?: AbortSignal,
): Promise<OpenFleet> {
  const { cluster: only, clusterSelector, plans, namespace } = options;
  const { openFleet } = await import("@muster/fleet");
  const fleet = await openFleet(specs, {
    only,
    clusterSelector,
    plans,
    controllers: options.configuration?.controllers,
  });
  for (const warning of fleet.warnings) note(`warning: ${warning}`);
  if (isDump(options)) return fleet;
  try {
    await whileSyncing(fleet, fleet.listStatuses({ clusters: only }, { signal }));
    const clusters = await selectedClusters(fleet, options);
    insistOnContact(clusters);
    const retried = namespace ? withinReach(specs, clusters, namespace) : specs;
    if (retried.every((spec, at) => spec === specs[at])) return fleet;
    fleet.close();
    return await openHere(retried, options, signal);
  } catch (error) {
    fleet.close();
    throw error;
  }
}

/** As with kubectl, `-n` is enough for someone whose rights end at that namespace. Others get causes outside it too. */
function withinReach(
  specs: readonly ClusterSpec[],
  clusters: readonly ClusterInfo[],
  namespace: string,
): ClusterSpec[] {
  const refusing = clusters.filter(({ missingPermissions }) =>
    ["pods", "deployments.apps"].every((kind) => missingPermissions.includes(kind)),
  );
  const names = new Set(refusing.map(({ name }) => name));
  const limit = { namespaces: [namespace], clusterResources: true };
  return specs.map((spec) =>
    spec.type === "live" && !spec.access.limit && names.has(spec.access.name) && namespacePattern.test(namespace)
      ? { ...spec, access: { ...spec.access, limit } }
      : spec,
  );
}

export async function selectedClusters(fleet: Fleet, { cluster }: SourceOptions): Promise<readonly ClusterInfo[]> {
  return (await fleet.listClusters()).filter(({ name }) => cluster?.includes(name) ?? true);
}

/** With some clusters out of reach there is still an answer; with all of them there is none. */
function insistOnContact(clusters: readonly ClusterInfo[]): void {
  if (clusters.length === 0 || clusters.some(({ state }) => state !== "unreachable")) return;
  throw new FleetError("unavailable", clusters.map(({ name, message }) => `cluster ${name}: ${message}`).join("\n"));
}

export function targetOf(first: string, second: string | undefined, { cluster = [], namespace }: QueryOptions): Target {
  const { kind, name } = parseObject(first, second);
  if (name === undefined) throw usageError("name one object as KIND/NAME, such as dgd/chat");
  if (cluster.length > 1) throw usageError("an object is in one cluster: give --cluster once");
  return { cluster: cluster[0], kind, namespace, name };
}
