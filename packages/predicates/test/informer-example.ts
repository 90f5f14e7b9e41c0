import { CoreV1Api, makeInformer } from "@kubernetes/client-node";
import type { KubeConfig, V1Pod } from "@kubernetes/client-node";
import { byType, defineKind, onFieldChange } from "@muster/predicates";

const Pod = defineKind<V1Pod>({ group: "", kind: "Pod", plural: "pods", versions: ["v1"], namespaced: true });
export const podFields = Pod.select({
  status: { conditions: byType({ Ready: { status: String, lastTransitionTime: String } }) },
});

export async function watchPods(config: KubeConfig, requeue: (key: string, why: string) => void) {
  const api = config.makeApiClient(CoreV1Api);
  const informer = makeInformer(config, "/api/v1/pods", () => api.listPodForAllNamespaces());
  onFieldChange(informer, podFields, ({ namespace, name, field }) => requeue(`${namespace}/${name}`, field));
  await informer.start();
  return informer;
}
