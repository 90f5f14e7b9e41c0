// `@muster/operator/inventory`: which clusters there are, and how to reach them.
import type { Config, SourceConfig } from "@muster/fleet/policy";
import type { ClusterAccess, ContextOptions } from "@muster/kube";
import { SourceError } from "@muster/kube/source";
import { argoSource } from "./argocd.js";
import { clusterApiSource } from "./cluster-api.js";
import { profileSource, readProviders } from "./cluster-profiles.js";
import { contextSource } from "./contexts.js";
import { filesOf, folderSource } from "./folder.js";
import type { Hub } from "./hub.js";
import type { ClusterSource } from "./source.js";

export { followInventory, readInventory } from "./inventory.js";
export type { ClusterSource, Entry } from "./source.js";
export { specOf } from "./specs.js";

export interface InventoryOptions extends Omit<NonNullable<Config["inventory"]>, "sources"> {
  /** Absent if no kubeconfig context is to be a member. */
  readonly contexts?: ContextOptions | undefined;
  readonly sources: readonly SourceConfig[];
  /** Called only if a source is on the hub. */
  readonly hub: () => Promise<ClusterAccess>;
  /** Muster's, for the audit log. */
  readonly version?: string | undefined;
}

const pollMs = 500;

export async function openSources(options: InventoryOptions): Promise<ClusterSource[]> {
  const { contexts, sources, allowExec = [], allowFiles = [], version } = options;

  async function hub(): Promise<Hub> {
    const access = await options.hub();
    const credentials = filesOf({ ...access, certificateAuthority: undefined });
    const leak = allowFiles.find((file) => credentials.includes(file));
    if (leak !== undefined) {
      throw new SourceError(
        "invalid-input",
        `inventory.allowFiles may not name ${leak}, Muster's own credential for the hub`,
      );
    }
    return { access, version, allowlist: { commands: allowExec, files: allowFiles } };
  }

  async function open(source: SourceConfig): Promise<ClusterSource> {
    switch (source.type) {
      case "kubeconfig-dir":
        return folderSource(source.path, pollMs);
      case "argocd":
        return argoSource(await hub(), source);
      case "cluster-api":
        return clusterApiSource(await hub(), source);
      case "cluster-profiles": {
        if (source.providerFile !== undefined)
          return profileSource(await hub(), source, await readProviders(source.providerFile));
        const remedy = "give --clusterprofile-provider-file, or providerFile in the configuration";
        throw new SourceError("invalid-input", `ClusterProfiles hold no credentials: ${remedy}`);
      }
    }
  }

  return [...(contexts ? [contextSource(contexts, pollMs)] : []), ...(await Promise.all(sources.map(open)))];
}
