import { parseSelector } from "@muster/engine/label-selector";
import { parseKubeconfig, soleContext } from "@muster/kube/kubeconfig";
import { isRecord, keyOf } from "@muster/predicates";
import type { KubeObject, Resource } from "@muster/predicates";
import { z } from "zod";
import { keeping, labelsOf, narrowed, oncePerObject, originOf, qualified, secrets, textIn } from "./hub-objects.js";
import type { Narrowing } from "./hub-objects.js";
import { hubSource } from "./hub.js";
import type { Hub, Listing } from "./hub.js";
import { broken, orBroken } from "./source.js";
import type { ClusterSource, Entry, Unnamed } from "./source.js";

const nameLabel = "cluster.x-k8s.io/cluster-name";
/** Of any type, as Cluster API itself reads them: the Azure provider's are Opaque. */
const clusterSecrets: Resource = { ...secrets, withLabel: nameLabel };
const clusters: Resource = {
  group: "cluster.x-k8s.io",
  kind: "Cluster",
  plural: "clusters",
  versions: ["v1beta2", "v1beta1"],
  namespaced: true,
};

const initializedCondition = z.object({ type: z.literal("ControlPlaneInitialized"), status: z.literal("True") });
const initializedStatus = z.object({ initialization: z.object({ controlPlaneInitialized: z.literal(true) }) });

export function clusterApiSource(hub: Hub, options: Narrowing): ClusterSource {
  const { namespace } = options;
  const isSelected = parseSelector(options.selector);
  const accessIn = oncePerObject((secret) =>
    orBroken(originOf(secret), async () => {
      const config = parseKubeconfig(textIn(secret, "value"), 'in its key "value"', "/");
      const { name, context, labels, ...access } = await soleContext(config, hub.allowlist);
      return access;
    }),
  );

  async function accessOf({ subject, cluster, secret }: Pair, hasClusters: boolean): Promise<Unnamed> {
    const origin = originOf(subject);
    if (cluster && !cluster.initialized) return broken(`${origin}: its control plane is not initialized yet`);
    if (!secret) return broken(`${origin}: there is no Secret ${subject.metadata.name}-kubeconfig`);
    // Without the Cluster's labels it might be given another cluster's policy.
    return hasClusters && !cluster ? broken(`${origin}: its Cluster does not exist`) : accessIn(secret);
  }

  const kinds = [
    { resource: narrowed(clusterSecrets, { namespace }), prune: pruneSecret },
    { resource: narrowed(clusters, { namespace }), prune: pruneCluster, optional: true },
  ];
  return hubSource(`cluster-api${namespace ? `=${namespace}` : ""}`, hub, kinds, ([foundSecrets, foundClusters]) =>
    Promise.all(
      pairsOf(foundSecrets, foundClusters)
        .map((pair) => ({ pair, labels: { ...labelsOf(pair.secret), ...labelsOf(pair.cluster) } }))
        .filter(({ labels }) => isSelected(labels))
        .map(async ({ pair, labels }): Promise<Entry> => {
          const name = qualified(pair.name, pair.subject, options);
          const access = await accessOf(pair, foundClusters !== undefined);
          return { access: { ...access, name }, labels, origin: originOf(pair.subject) };
        }),
    ),
  );
}

/** A Cluster and its kubeconfig Secret, either of which may be missing. */
interface Pair {
  readonly name: string;
  readonly subject: KubeObject;
  readonly cluster?: KubeObject;
  readonly secret?: KubeObject;
}

function pairsOf(foundSecrets: Listing = [], foundClusters: Listing = []): Pair[] {
  const pairs = new Map<string, Pair>(
    foundClusters.map((cluster) => [
      keyOf(cluster.metadata),
      { name: cluster.metadata.name, subject: cluster, cluster },
    ]),
  );
  for (const secret of foundSecrets.filter(isKubeconfig)) {
    const name = labelsOf(secret)[nameLabel] ?? "";
    const key = keyOf({ namespace: secret.metadata.namespace, name });
    pairs.set(key, { name, subject: secret, ...pairs.get(key), secret });
  }
  return [...pairs.values()];
}

function isKubeconfig(secret: KubeObject): boolean {
  return secret.metadata.name === `${labelsOf(secret)[nameLabel] ?? ""}-kubeconfig`;
}

/** No selector tells a kubeconfig from the cluster's other Secrets, so their data is dropped on arrival. */
function pruneSecret(secret: KubeObject): KubeObject {
  return keeping(secret, isKubeconfig(secret) ? { data: secret.data } : {});
}

function pruneCluster(cluster: KubeObject): KubeObject {
  const { status } = cluster;
  const conditions: unknown[] = isRecord(status) && Array.isArray(status.conditions) ? status.conditions : [];
  const initialized =
    initializedStatus.safeParse(status).success ||
    conditions.some((one) => initializedCondition.safeParse(one).success);
  return keeping(cluster, { initialized });
}
