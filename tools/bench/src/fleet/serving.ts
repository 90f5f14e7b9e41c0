// KServe's and KubeRay's objects, and Services.
import { condition, digest, stored, timeOf } from "./objects.js";
import type { Labels, Stored } from "./objects.js";
import { podSpec } from "./pods.js";
import type { PodDraft } from "./pods.js";
import { counters, imageOf, oneLess } from "./workloads.js";
import type { Site, Workload } from "./workloads.js";

/** Headless, since the API server would keep repairing an address that it had not handed out. */
export function service(name: string, namespace: string, selector: Labels, owner?: Stored): Stored {
  const ports = [{ name: "http", port: 80, targetPort: 8000, protocol: "TCP" }];
  const spec = { type: "ClusterIP", clusterIP: "None", clusterIPs: ["None"], selector, ports };
  return stored("v1", "Service", { name, namespace, owner, labels: selector, spec });
}

function podsUnder(owner: Stored, site: Site, prefix: string, replicas: number, labels: Labels): PodDraft[] {
  return Array.from({ length: replicas }, (_, at) => ({
    name: `${prefix}-${digest(`${prefix}/${at}`, 5)}`,
    namespace: site.namespace,
    owner,
    node: site.nextNode(),
    image: imageOf(site.name),
    labels,
  }));
}

export function inferenceService(site: Site): Workload {
  const replicas = 16;
  const { namespace } = site;
  const name = `${site.name}-predictor`;
  const holds = (type: string): ReturnType<typeof condition> => condition(type, true, timeOf(name));
  const top = stored("serving.kserve.io/v1beta1", "InferenceService", {
    ...site,
    spec: { predictor: { minReplicas: replicas, model: { modelFormat: { name: "huggingface" } } } },
    status: { deploymentMode: "Standard", conditions: ["IngressReady", "PredictorReady", "Ready"].map(holds) },
  });
  const app = { app: `isvc.${name}` };
  const labels = { ...app, component: "predictor", "serving.kserve.io/inferenceservice": site.name };
  const template = { metadata: { labels }, spec: podSpec(imageOf(site.name)) };
  const common = {
    namespace,
    annotations: { "deployment.kubernetes.io/revision": "1" },
    spec: { replicas, selector: { matchLabels: app }, template },
  };
  const conditions = [holds("Available"), { ...holds("Progressing"), reason: "NewReplicaSetAvailable" }];
  const deployment = stored("apps/v1", "Deployment", {
    ...common,
    name,
    owner: top,
    labels,
    status: { ...counters(replicas), conditions },
  });
  const hash = digest(name, 10);
  const hashed = { ...labels, "pod-template-hash": hash };
  const set = stored("apps/v1", "ReplicaSet", {
    ...common,
    name: `${name}-${hash}`,
    owner: deployment,
    labels: hashed,
    status: counters(replicas),
  });
  return {
    top,
    between: [deployment, set, service(name, namespace, app, top)],
    pods: podsUnder(set, site, set.metadata.name, replicas, hashed),
    counting: oneLess("readyReplicas", { availableReplicas: replicas - 1 }),
  };
}

export function rayCluster(site: Site): Workload {
  const workers = 23;
  const { name, namespace } = site;
  const template = { spec: podSpec(imageOf(name)) };
  const group = { groupName: "gpu", replicas: workers, minReplicas: workers, maxReplicas: workers, numOfHosts: 1 };
  const top = stored("ray.io/v1", "RayCluster", {
    ...site,
    spec: { headGroupSpec: { template }, workerGroupSpecs: [{ ...group, template }] },
    status: { state: "ready", desiredWorkerReplicas: workers, readyWorkerReplicas: workers },
  });
  const labelsOf = (type: string, groupName: string): Labels => ({
    "app.kubernetes.io/created-by": "kuberay-operator",
    "ray.io/cluster": name,
    "ray.io/group": groupName,
    "ray.io/identifier": `${name}-${type}`,
    "ray.io/is-ray-node": "yes",
    "ray.io/node-type": type,
  });
  const head = labelsOf("head", "headgroup");
  return {
    top,
    between: [service(`${name}-head-svc`, namespace, head, top)],
    pods: [
      ...podsUnder(top, site, `${name}-head`, 1, head),
      ...podsUnder(top, site, `${name}-gpu-worker`, workers, labelsOf("worker", group.groupName)),
    ],
  };
}
