import { InvalidArgumentError, Option } from "commander";
import type { Command } from "commander";
import { usageError } from "./exit.js";
import { durationMs, namespaceName } from "./options.js";

export interface LeaseOptions {
  readonly leaseNamespace?: string;
  readonly leaseGroup: string;
}

export interface ReplicaFlags extends LeaseOptions {
  readonly identity?: string;
  readonly advertise?: string;
  /** In seconds. */
  readonly leaseDuration: number;
}

export function leaseNamespaceOption(description: string): Option {
  return new Option("--lease-namespace <name>", description).argParser(namespaceName);
}

export function leaseGroupOption(): Option {
  return new Option("--lease-group <name>", "tells fleets that share the namespace apart")
    .argParser(groupName)
    .default("muster");
}

export function withReplicaFlags(command: Command): Command {
  const dependent = [
    leaseGroupOption(),
    new Option("--advertise <host:port>", "where muster query finds this replica (default: --listen)"),
    new Option("--identity <name>", "this replica's name (default: its address)").argParser(identity),
    new Option("--lease-duration <duration>", "how long a silent replica keeps its clusters")
      .argParser(leaseSeconds)
      .default(15, "15s"),
  ];
  command
    .optionsGroup("Replicas:")
    .addOption(leaseNamespaceOption("share the clusters with other replicas, through Leases here on the hub"));
  for (const option of dependent) command.addOption(option);
  return command.hook("preAction", () => {
    const given = dependent.find((option) => command.getOptionValueSource(option.attributeName()) === "cli");
    // Ignoring it would leave every replica writing to every cluster.
    if (given && command.getOptionValue("leaseNamespace") === undefined) {
      throw usageError(`--${given.name()} needs --lease-namespace`);
    }
  });
}

function groupName(name: string): string {
  if (/^[a-z0-9]([-a-z0-9]{0,48}[a-z0-9])?$/.test(name)) return name;
  throw new InvalidArgumentError("It must be up to 50 lower-case letters, digits and dashes.");
}

function identity(name: string): string {
  if (/^[\w.:[\]-]{1,253}$/.test(name)) return name;
  throw new InvalidArgumentError("It must be a name such as a pod's.");
}

function leaseSeconds(text: string): number {
  const seconds = durationMs(text) / 1000;
  if (Number.isInteger(seconds) && seconds >= 2 && seconds <= 600) return seconds;
  throw new InvalidArgumentError("It must be whole seconds, from 2s to 10m.");
}
