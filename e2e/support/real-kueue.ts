// The real Kueue and LeaderWorkerSet, from MUSTER_OPERATORS.
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { startRealOperator } from "@muster/testing";
import type { ControlPlane, Surroundings } from "@muster/testing";

/** The two have the same settings for their servers. */
function onLoopback({ webhookPort, healthPort, certDir }: Surroundings) {
  return {
    kind: "Configuration",
    webhook: { host: "127.0.0.1", port: webhookPort, certDir },
    health: { healthProbeBindAddress: `127.0.0.1:${healthPort}` },
    metrics: { bindAddress: "0" },
    leaderElection: { leaderElect: false },
    internalCertManagement: { enable: false },
  };
}

export function startRealLeaderWorkerSets(plane: ControlPlane) {
  return startRealOperator(plane, "lws", (surroundings) => ({
    flags: { config: "config.yaml" },
    files: {
      "config.yaml": JSON.stringify({ apiVersion: "config.lws.x-k8s.io/v1alpha1", ...onLoopback(surroundings) }),
    },
  }));
}

/** `configuration` is asked again at each restart. */
export function startRealKueue(plane: ControlPlane, configuration: () => object) {
  return startRealOperator(plane, "kueue", async (surroundings) => {
    // It wants a key pair for its metrics even when they are off.
    await cp(surroundings.certDir, join(surroundings.directory, "etc/kueue/metrics/certs"), { recursive: true });
    const config = {
      apiVersion: "config.kueue.x-k8s.io/v1beta2",
      ...configuration(),
      ...onLoopback(surroundings),
      // The visibility server is one more listener.
      featureGates: { VisibilityOnDemand: false },
    };
    return { flags: { config: "config.yaml" }, files: { "config.yaml": JSON.stringify(config) }, ownRoot: true };
  });
}

const apiVersion = "kueue.x-k8s.io/v1beta2";

/** A ClusterQueue with a quota of GPUs, and a LocalQueue of the same name. */
export async function createQueue({ client }: ControlPlane, namespace: string, name: string, gpus: number, spec = {}) {
  const flavor = { apiVersion, kind: "ResourceFlavor", metadata: { name: `${namespace}-${name}` } };
  const { metadata } = flavor;
  const resources = [{ name: "nvidia.com/gpu", nominalQuota: gpus }];
  const resourceGroups = [{ coveredResources: ["nvidia.com/gpu"], flavors: [{ ...metadata, resources }] }];
  await client.create(flavor);
  await client.create({
    apiVersion,
    kind: "ClusterQueue",
    metadata,
    spec: { namespaceSelector: {}, resourceGroups, ...spec },
  });
  await client.create({
    apiVersion,
    kind: "LocalQueue",
    metadata: { namespace, name },
    spec: { clusterQueue: metadata.name },
  });
}
