import type { InventoryOptions } from "@muster/operator/inventory";
import { mostNamespaces, namespacePattern } from "@muster/fleet/policy";
import type { Config, SourceConfig } from "@muster/fleet/policy";
import { InvalidArgumentError, Option } from "commander";
import type { Command } from "commander";
import { usageError } from "./exit.js";
import { hubAccess } from "./hub.js";
import type { HubOptions } from "./hub.js";

/** Where live clusters are written down. */
export interface InventoryFlags extends HubOptions {
  readonly kubeconfig?: string;
  readonly context?: readonly string[];
  readonly allContexts?: boolean;
  readonly kubeconfigDir?: readonly SourceConfig[];
  readonly inventory?: readonly SourceConfig[];
  readonly clusterprofileProviderFile?: string;
}

/** The flags that only live clusters have. */
export const liveFlags = ["kubeconfig", "context", "allContexts", "kubeconfigDir", "inventory", "namespaces"];

const hubTypes = ["argocd", "cluster-api", "cluster-profiles"] as const;

export function withInventories(command: Command): Command {
  return command
    .option("--kubeconfig-dir <folder>", "a kubeconfig file for each cluster (repeatable)", folders)
    .option("--inventory <type[=namespace]>", `on the hub: ${hubTypes.join(", ")} (repeatable)`, hubSources)
    .option("--clusterprofile-provider-file <file>", "how to get credentials for ClusterProfiles")
    .addOption(namespacesOption());
}

export function namespacesOption(): Option {
  return new Option("--namespaces <names>", "read only these namespaces, for which Roles suffice").argParser(
    namespaces,
  );
}

function folders(path: string, earlier: readonly SourceConfig[] = []): SourceConfig[] {
  return [...earlier, { type: "kubeconfig-dir", path }];
}

function hubSources(text: string, earlier: readonly SourceConfig[] = []): SourceConfig[] {
  const [, name, namespace] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  const type = hubTypes.find((known) => known === name);
  if (type && (namespace === undefined || namespacePattern.test(namespace))) return [...earlier, { type, namespace }];
  throw new InvalidArgumentError(`It must be one of ${hubTypes.join(", ")}, with or without =NAMESPACE.`);
}

function namespaces(text: string, earlier: readonly string[] = []): string[] {
  const names = [...new Set([...earlier, ...text.split(",").map((name) => name.trim())])];
  if (names.length <= mostNamespaces && names.every((name) => namespacePattern.test(name))) return names;
  throw new InvalidArgumentError(`It must be up to ${mostNamespaces} names of namespaces, separated by commas.`);
}

/** Flags that name clusters add up, and together replace the configuration's sources. */
export function inventoryOf(flags: InventoryFlags, configured: Config["inventory"] = {}): InventoryOptions {
  const { kubeconfig, context, allContexts, clusterprofileProviderFile: providerFile } = flags;
  const namesContexts = context !== undefined || allContexts === true;
  const named = [...(flags.kubeconfigDir ?? []), ...(flags.inventory ?? [])];
  const sources = namesContexts || named.length > 0 ? named : (configured.sources ?? []);
  if (providerFile !== undefined && !sources.some(({ type }) => type === "cluster-profiles"))
    throw usageError("--clusterprofile-provider-file needs --inventory cluster-profiles");

  // Beside an inventory on the hub, --kubeconfig alone says where the hub is.
  const usesHub = sources.some(({ type }) => type !== "kubeconfig-dir");
  const usesContexts = namesContexts || sources.length === 0 || (kubeconfig !== undefined && !usesHub);
  return {
    ...configured,
    contexts: usesContexts ? { kubeconfig, contexts: context, allContexts } : undefined,
    sources: sources.map((source) =>
      source.type === "cluster-profiles" ? { ...source, providerFile: providerFile ?? source.providerFile } : source,
    ),
    hub: () => hubAccess(flags),
  };
}
