import type { ClusterAccess, LiveSource } from "@muster/kube";
import type { Command } from "commander";
import { usageError } from "./exit.js";
import { version } from "./version.js";

/** The hub is the cluster that Muster itself relies on: for its inventory, its Leases and its callers' rights. */
export interface HubOptions {
  readonly hubKubeconfig?: string;
  readonly hubContext?: string;
  readonly kubeconfig?: string;
}

export function withHub(command: Command): Command {
  // Several features ask for it.
  if (command.options.some(({ long }) => long === "--hub-context")) return command;
  return command
    .optionsGroup("The hub cluster (by default, the current kubeconfig context or the pod's own cluster):")
    .option("--hub-kubeconfig <file>", "the hub's kubeconfig file, if it is another")
    .option("--hub-context <name>", "the hub's kubeconfig context");
}

/** Call it only when a feature needs the hub, since there may be none. */
export async function hubAccess({
  kubeconfig,
  hubKubeconfig = kubeconfig,
  hubContext,
}: HubOptions): Promise<ClusterAccess> {
  const { resolveContexts } = await import("@muster/kube");
  const contexts = hubContext === undefined ? undefined : [hubContext];
  const [access] = await resolveContexts({ kubeconfig: hubKubeconfig, contexts });
  if (!access) throw usageError("there is no hub cluster: name one with --hub-context");
  return access;
}

/** Close it when done. */
export async function connectToHub(options: HubOptions): Promise<LiveSource> {
  return (await import("@muster/kube")).connect(await hubAccess(options), { version });
}
