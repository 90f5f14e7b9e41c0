import { formatAddress, parseAddress } from "@muster/api/server";
import type { ReplicaOptions } from "@muster/operator";
import { usageError } from "./exit.js";
import { connectToHub } from "./hub.js";
import type { HubOptions } from "./hub.js";
import type { ReplicaFlags } from "./replica-flags.js";

/** `listening` is where gRPC is served, with the actual port. Close the hub when done. */
export async function replicaOptions(
  flags: ReplicaFlags & HubOptions,
  namespace: string,
  listening: string,
): Promise<ReplicaOptions> {
  const { host, port } = parseAddress(flags.advertise ?? listening);
  if (/^[0:.]+$/.test(host) || port === 0) {
    throw usageError(`muster query cannot connect to ${formatAddress({ host, port })}; say where with --advertise`);
  }
  const address = formatAddress({ host, port });
  return {
    address,
    identity: flags.identity ?? address,
    durationSeconds: flags.leaseDuration,
    group: { namespace, name: flags.leaseGroup },
    hub: await connectToHub(flags),
  };
}
