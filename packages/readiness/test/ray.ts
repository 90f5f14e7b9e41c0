// A healthy RayService, in parts.
import type { KubeObject } from "@muster/predicates";
import { ago, conditions, object, pod, under, unready } from "./build.js";

export function template(gpus = 0, image = "ray:2.52") {
  const resources = { limits: gpus ? { "nvidia.com/gpu": gpus } : {} };
  return { spec: { containers: [{ name: "main", image, resources }] } };
}

export function group(patch: object = {}) {
  return { groupName: "gpu", replicas: 2, minReplicas: 0, maxReplicas: 8, template: template(1), ...patch };
}

export const layout = { headGroupSpec: { template: template() }, workerGroupSpecs: [group()] };

export const running = { chat: { status: "RUNNING", serveDeploymentStatuses: { Model: { status: "HEALTHY" } } } };

export function rayService(...patches: object[]) {
  const status = {
    observedGeneration: 1,
    conditions: conditions({ Ready: "True" }),
    activeServiceStatus: { rayClusterName: "chat-a", applicationStatuses: running },
  };
  return object("ray.io/v1", "RayService", "chat", { spec: { rayClusterConfig: layout }, status }, ...patches);
}

export function rayCluster(name: string, ...patches: object[]) {
  return object("ray.io/v1", "RayCluster", name, { spec: layout, status: { state: "ready" } }, ...patches);
}

export function head(cluster: KubeObject, ...patches: object[]) {
  const labels = { "ray.io/cluster": cluster.metadata.name, "ray.io/node-type": "head" };
  return pod(`${cluster.metadata.name}-head`, under(cluster), template(), { metadata: { labels } }, ...patches);
}

export function worker(cluster: KubeObject, index: number, ...patches: object[]) {
  const { name } = cluster.metadata;
  const labels = {
    "ray.io/cluster": name,
    "ray.io/node-type": "worker",
    "ray.io/group": "gpu",
    "ray.io/serve": "true",
  };
  return pod(`${name}-${index}`, under(cluster), template(1), { metadata: { labels } }, ...patches);
}

export function withPods(cluster: KubeObject, ...workers: object[]) {
  return [cluster, head(cluster), ...workers.map((patch, index) => worker(cluster, index, patch))];
}

/** For a day, which is long past any deadline. */
export const proxyless = unready({ started: true, state: { running: { startedAt: ago(86_400) } } });
