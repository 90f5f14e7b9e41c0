import type { GpuClusterOptions } from "../src/index.js";

export const images = {
  draDriver: "registry.example/dra-driver:1",
  dcgm: "registry.example/dcgm:2",
  dcgmExporter: "registry.example/dcgm-exporter:3",
  validator: "registry.example/gpu-operator:4",
};

export function gpuCluster(spec: object, metadata: object = {}) {
  return {
    apiVersion: "nvidia.com/v1alpha1",
    kind: "GPUCluster",
    metadata: { name: "gpu-cluster", ...metadata },
    spec,
  };
}

/** All five workloads. */
export const allOn = { draDriver: { computeDomains: {} }, dcgm: { enabled: true }, dcgmExporter: {} };

/** Every field has a value that is not its default. */
export const everyField = {
  draDriver: {
    repository: "mirror.example/gpu",
    image: "dra",
    version: `sha256:${"0f".repeat(32)}`,
    imagePullPolicy: "Always",
    imagePullSecrets: ["mirror", "on"],
    featureGates: { PassthroughSupport: true, MPSSupport: true, DynamicMIG: false },
    gpus: {
      kubeletPlugin: {
        env: [{ name: "LOG_VERBOSITY", value: "7" }],
        resources: { requests: { cpu: 2, memory: "0.25Gi" }, limits: { memory: "300Mi" } },
        healthcheck: { port: 50001 },
      },
    },
    computeDomains: {
      kubeletPlugin: {
        env: [{ name: "EMPTY" }],
        resources: { requests: { cpu: "0.1", memory: "1Gi" }, limits: { cpu: "1500m" } },
        healthcheck: { enabled: false },
      },
      controller: { env: [{ name: "PPROF_PATH", value: "/debug" }], resources: { limits: { cpu: "1" } } },
    },
  },
  dcgm: {
    enabled: true,
    image: "mirror.example/dcgm:9",
    imagePullPolicy: "Never",
    imagePullSecrets: ["dcgm"],
    args: ["-b", "0.0.0.0"],
    env: [{ name: "VERBOSE", value: "y" }],
    resources: { limits: { memory: "1024Mi" } },
    hostNetwork: true,
  },
  dcgmExporter: {
    repository: "mirror.example/gpu",
    image: "exporter",
    version: "1e3",
    imagePullPolicy: "Always",
    imagePullSecrets: ["exporter"],
    args: ["-c", "1000"],
    env: [{ name: "NODE_NAME", value: "fixed" }],
    resources: { requests: { cpu: "50m" } },
    annotations: { "example.com/team": "metrics" },
    hostNetwork: true,
    hostPID: true,
    config: { name: "null" },
    hpcJobMapping: { enabled: true, directory: "/jobs" },
    enablePodLabels: true,
    enablePodUID: true,
    podLabelAllowlistRegex: ["^team$", "^app"],
    service: { type: "NodePort", internalTrafficPolicy: "Local" },
    serviceMonitor: {
      enabled: true,
      interval: "1m",
      scrapeTimeout: "45s",
      honorLabels: true,
      additionalLabels: { prometheus: "main" },
      relabelings: [{ sourceLabels: ["__meta_kubernetes_pod_node_name"], targetLabel: "host" }],
    },
  },
  hostPaths: { driverInstallDir: "/opt/driver", kubeletRootDir: "/srv/kubelet/" },
  daemonsets: {
    labels: { app: "mine", "app.kubernetes.io/name": "mine", "app.kubernetes.io/part-of": "fleet", y: "0o17" },
    annotations: { "example.com/team": "platform" },
    tolerations: [{ key: "nvidia.com/gpu", operator: "Exists", effect: "NoExecute", tolerationSeconds: 0 }],
    priorityClassName: "gpu-stack",
    rollingUpdate: { maxUnavailable: "10%" },
    podSecurityContext: { fsGroup: 2000, seccompProfile: { type: "RuntimeDefault" } },
  },
};

/** The inputs of the files in golden/. */
export const goldenCases: Record<string, { spec: object; options: GpuClusterOptions }> = {
  minimal: { spec: { draDriver: {} }, options: { images } },
  "all-on-openshift": { spec: allOn, options: { images, openShift: true, draVersion: "v1beta1" } },
  "every-field": {
    spec: everyField,
    options: { images, namespace: "nvidia", serviceMonitors: true, draVersion: "v1beta2" },
  },
};
