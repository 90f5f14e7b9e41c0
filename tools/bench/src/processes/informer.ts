// The baseline: client-node's informers on one thread. It watches only the kinds that the fleet has objects of, and
// its one rule is that a top-level object is ready while all pods below it are.
import { AppsV1Api, CoreV1Api, CustomObjectsApi, KubeConfig, makeInformer } from "@kubernetes/client-node";
import type { Informer, KubernetesObject, ListPromise, ObjectCache, V1Pod } from "@kubernetes/client-node";

type Cache = Informer<KubernetesObject> & ObjectCache<KubernetesObject>;

const customKinds = {
  DynamoGraphDeployment: ["nvidia.com", "v1beta1", "dynamographdeployments"],
  ClusterPolicy: ["nvidia.com", "v1", "clusterpolicies"],
  PodCliqueSet: ["grove.io", "v1alpha1", "podcliquesets"],
  PodClique: ["grove.io", "v1alpha1", "podcliques"],
  LeaderWorkerSet: ["leaderworkerset.x-k8s.io", "v1", "leaderworkersets"],
} as const;

/** `start` also resolves after a failed list. Listing again would be counted against the baseline, so the run ends. */
function sync(cache: Cache): Promise<void> {
  return new Promise((resolve, reject) => {
    cache.on("error", reject);
    cache.start().then(resolve, reject);
  });
}

async function follow(file: string, context: string): Promise<() => [string, boolean][]> {
  const config = new KubeConfig();
  config.loadFromFile(file);
  config.setCurrentContext(context);
  const core = config.makeApiClient(CoreV1Api);
  const apps = config.makeApiClient(AppsV1Api);
  const custom = config.makeApiClient(CustomObjectsApi);
  const inform = (path: string, list: ListPromise<KubernetesObject>): Cache => makeInformer(config, path, list);

  const pods = inform("/api/v1/pods", () => core.listPodForAllNamespaces());
  const caches = new Map([
    ["Pod", pods],
    ["Node", inform("/api/v1/nodes", () => core.listNode())],
    ["StatefulSet", inform("/apis/apps/v1/statefulsets", () => apps.listStatefulSetForAllNamespaces())],
    ["DaemonSet", inform("/apis/apps/v1/daemonsets", () => apps.listDaemonSetForAllNamespaces())],
  ]);
  for (const [kind, [group, version, plural]] of Object.entries(customKinds)) {
    const list = (): ReturnType<ListPromise<KubernetesObject>> =>
      custom.listClusterCustomObject({ group, version, plural });
    caches.set(kind, inform(`/apis/${group}/${version}/${plural}`, list));
  }

  const unready = new Map<string | undefined, V1Pod>();
  const notice = (pod: V1Pod): void => {
    const ready = pod.status?.conditions?.some(({ type, status }) => type === "Ready" && status === "True");
    if (ready) unready.delete(pod.metadata?.uid);
    else unready.set(pod.metadata?.uid, pod);
  };
  pods.on("add", notice);
  pods.on("update", notice);
  pods.on("delete", (pod) => unready.delete(pod.metadata?.uid));
  for (const cache of caches.values()) cache.on("error", () => setTimeout(() => void cache.start(), 1000));
  await Promise.all([...caches.values()].map(sync));

  function topOf(object: KubernetesObject): KubernetesObject {
    const [reference] = object.metadata?.ownerReferences ?? [];
    if (!reference) return object;
    const cache = caches.get(reference.kind);
    const owner = cache?.get(reference.name, object.metadata?.namespace) ?? cache?.get(reference.name);
    return owner ? topOf(owner) : object;
  }

  return () => {
    const blocked = new Set([...unready.values()].map(topOf));
    return Object.keys(customKinds)
      .flatMap((kind) => caches.get(kind)?.list() ?? [])
      .filter(({ metadata }) => !metadata?.ownerReferences)
      .map((top) => [`${context}/${top.metadata?.name ?? ""}`, !blocked.has(top)]);
  };
}

const [file = "", ...contexts] = process.argv.slice(2);
const clusters = Promise.all(contexts.map((context) => follow(file, context)));
process.on("message", (question) => {
  if (question === "verdicts") void clusters.then((all) => process.send?.({ verdicts: all.flatMap((ask) => ask()) }));
});
