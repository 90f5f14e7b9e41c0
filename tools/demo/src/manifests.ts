import type { Manifest } from "@muster/testing";

export const operands = "gpu-operator";
export const serving = "serving";

export const namespaces: readonly Manifest[] = [operands, serving].map((name) => ({
  apiVersion: "v1",
  kind: "Namespace",
  metadata: { name },
}));

export const driverName = "nvidia-driver-daemonset";
const driverLabels = { app: driverName, "app.kubernetes.io/component": "nvidia-driver" };

export const driver: Manifest = {
  apiVersion: "apps/v1",
  kind: "DaemonSet",
  metadata: { name: driverName, namespace: operands, labels: driverLabels },
  spec: {
    selector: { matchLabels: driverLabels },
    template: {
      metadata: { labels: driverLabels },
      spec: { containers: [{ name: "nvidia-driver-ctr", image: "driver:580" }] },
    },
  },
};

export const gpuCluster: Manifest = {
  apiVersion: "nvidia.com/v1alpha1",
  kind: "GPUCluster",
  metadata: { name: "gpu-cluster" },
  spec: { draDriver: { computeDomains: { enabled: false } }, dcgmExporter: { enabled: false } },
};

export const oneGpu: Manifest = {
  apiVersion: "resource.k8s.io/v1",
  kind: "ResourceClaimTemplate",
  metadata: { name: "one-gpu", namespace: serving },
  spec: { spec: { devices: { requests: [{ name: "gpu", exactly: { deviceClassName: "gpu.nvidia.com" } }] } } },
};

export const queues: readonly Manifest[] = [
  {
    apiVersion: "kueue.x-k8s.io/v1beta2",
    kind: "ClusterQueue",
    metadata: { name: "gpus" },
    spec: { namespaceSelector: {} },
  },
  {
    apiVersion: "kueue.x-k8s.io/v1beta2",
    kind: "LocalQueue",
    metadata: { name: "gpus", namespace: serving },
    spec: { clusterQueue: "gpus" },
  },
];

/** Two groups of two pods with a GPU each, set up as the `lws-workloads` controller asks. */
export function llama(image: string): Manifest {
  const labels = { "kueue.x-k8s.io/queue-name": "gpus" };
  const annotations = {
    "kueue.x-k8s.io/pod-suspending-parent": "leaderworkerset.x-k8s.io/leaderworkerset",
    "kueue.x-k8s.io/pod-group-serving": "true",
  };
  const spec = {
    containers: [{ name: "model", image, resources: { claims: [{ name: "gpu" }] } }],
    resourceClaims: [{ name: "gpu", resourceClaimTemplateName: oneGpu.metadata.name }],
  };
  return {
    apiVersion: "leaderworkerset.x-k8s.io/v1",
    kind: "LeaderWorkerSet",
    metadata: { name: "llama", namespace: serving, labels },
    spec: {
      replicas: 2,
      leaderWorkerTemplate: { size: 2, workerTemplate: { metadata: { labels, annotations }, spec } },
    },
  };
}

/** Muster's configuration. Nothing pulls the images. */
export const config = {
  manage: ["gpucluster", "lws-workloads"],
  gpucluster: { images: { draDriver: "dra-driver:1", validator: "gpu-operator:1" } },
};
