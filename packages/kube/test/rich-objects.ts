// Objects that between them give every field of the protobuf schemas a value, and others that give as few as they may.
import type { Manifest } from "@muster/testing";

const time = (second: number) => `2024-02-29T23:59:${10 + second}Z`;
const labels = { app: "rich", empty: "" };

const metadata = (name: string) => ({
  name,
  generateName: "rich-",
  labels: { ...labels, "example.com/tier": "gold" },
  annotations: { note: "grüße 🚀 \u0000", mojibake: "Ã©", accent: "é", long: "x".repeat(20_000), empty: "" },
  finalizers: ["example.com/a", "example.com/b"],
  ownerReferences: [
    { apiVersion: "v1", kind: "A", name: "a", uid: "1", controller: true, blockOwnerDeletion: false },
    { apiVersion: "v1", kind: "B", name: "b", uid: "2", controller: false, blockOwnerDeletion: true },
    { apiVersion: "v1", kind: "C", name: "c", uid: "3" },
  ],
});

const conditions = (...types: string[]) => [
  ...types.map((type, at) => ({
    type,
    status: "True",
    reason: `Reason${at}`,
    message: `message ${at}`,
    lastTransitionTime: time(at),
  })),
  { type: "Bare", status: "False" },
  { type: "Ancient", status: "False", lastTransitionTime: "1969-07-20T20:17:40Z" },
];

const container = (name: string) => ({
  name,
  image: `${name}:1`,
  env: [{ name: "TOKEN", value: "secret" }],
  resources: {
    limits: { "nvidia.com/gpu": 8, memory: "1.5Gi" },
    requests: { "nvidia.com/gpu": 8, cpu: "0.25" },
    claims: [{ name: "given", request: "gpu" }],
  },
});

const term = {
  matchExpressions: [
    { key: "zone", operator: "In", values: ["a", ""] },
    { key: "gpu", operator: "Exists" },
  ],
  matchFields: [{ key: "metadata.name", operator: "In", values: ["gpu-1"] }],
};

const podSpec = {
  containers: [container("main"), { name: "bare", image: "bare" }],
  initContainers: [{ ...container("sidecar"), restartPolicy: "Always" }],
  volumes: [
    { name: "claim", persistentVolumeClaim: { claimName: "models" } },
    { name: "scratch", emptyDir: {} },
    {
      name: "own",
      ephemeral: {
        volumeClaimTemplate: { spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } } },
      },
    },
  ],
  nodeSelector: labels,
  serviceAccountName: "runner",
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [term] } } },
  tolerations: [
    { key: "a", operator: "Equal", value: "b", effect: "NoExecute", tolerationSeconds: -5 },
    { key: "b", operator: "Exists", effect: "NoExecute", tolerationSeconds: 0 },
    { key: "c", operator: "Exists", effect: "NoExecute", tolerationSeconds: 2 ** 52 },
    { operator: "Exists" },
  ],
  resources: { requests: { cpu: "2" }, limits: { memory: "64Gi" } },
  priorityClassName: "system-node-critical",
  readinessGates: [{ conditionType: "example.com/gate" }],
  resourceClaims: [
    { name: "given", resourceClaimName: "claim" },
    { name: "made", resourceClaimTemplateName: "template" },
  ],
};
const bareSpec = { containers: [{ name: "main", image: "main" }] };

const terminated = { exitCode: 137, signal: 9, reason: "OOM", message: "m", startedAt: time(1), finishedAt: time(2) };
const containerStatus = (name: string, state: object, ready = false) => ({
  name,
  state,
  lastState: { terminated },
  ready,
  started: ready,
  restartCount: 300,
  image: `${name}:1`,
  imageID: "",
});

const podStatus = {
  phase: "Running",
  reason: "Why",
  message: "because",
  startTime: time(0),
  conditions: conditions("Ready", "PodScheduled"),
  containerStatuses: [
    {
      ...containerStatus("main", { running: { startedAt: time(3) } }, true),
      allocatedResourcesStatus: [{ name: "cpu", resources: [{ resourceID: "GPU-1", health: "Unhealthy" }] }],
    },
    containerStatus("bare", { waiting: { reason: "CrashLoopBackOff", message: "back-off" } }),
  ],
  initContainerStatuses: [containerStatus("sidecar", { terminated: { exitCode: 0 } })],
  resourceClaimStatuses: [{ name: "made", resourceClaimName: "made-1" }],
  extendedResourceClaimStatus: {
    resourceClaimName: "extended-1",
    requestMappings: [{ containerName: "main", resourceName: "nvidia.com/gpu", requestName: "gpu" }],
  },
};

function workloads(kind: string, spec: object, status: object, bare: object = {}): Manifest[] {
  const of = (name: string, spec: object, pods: object) => ({
    apiVersion: "apps/v1",
    kind,
    metadata: { name },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pods }, ...spec },
  });
  return [
    // In a pod, only a RuntimeClass may set the overhead.
    {
      ...of("rich", spec, { ...podSpec, overhead: { cpu: "250m" } }),
      metadata: metadata("rich"),
      status: { observedGeneration: 1, ...status },
    },
    of("bare", bare, bareSpec),
  ];
}

const counts = { replicas: 9, readyReplicas: 7, availableReplicas: 6 };
const v1 = (kind: string, rest: Omit<Manifest, "apiVersion" | "kind">) =>
  ({ apiVersion: "v1", kind, ...rest }) as Manifest;

export const richObjects: Manifest[] = [
  v1("Pod", { metadata: metadata("rich"), spec: { ...podSpec, nodeName: "gpu-1" }, status: podStatus }),
  v1("Pod", { metadata: { name: "gated" }, spec: { ...bareSpec, schedulingGates: [{ name: "example.com/gate" }] } }),
  v1("Pod", { metadata: { name: "bare" }, spec: bareSpec, status: { nominatedNodeName: "gpu-2" } }),
  v1("Node", {
    metadata: metadata("rich"),
    spec: { unschedulable: true, taints: [{ key: "a", value: "b", effect: "NoSchedule" }] },
    status: { capacity: { cpu: "8" }, allocatable: { cpu: "7500m" }, conditions: conditions("Ready") },
  }),
  v1("Node", { metadata: { name: "bare" } }),
  v1("Event", {
    metadata: metadata("rich"),
    involvedObject: {
      kind: "Pod",
      namespace: "default",
      name: "rich",
      uid: "4",
      resourceVersion: "5",
      fieldPath: "spec.containers{main}",
    },
    source: { component: "kubelet", host: "gpu-1" },
    firstTimestamp: time(1),
    reason: "Failed",
    message: "it failed",
    type: "Warning",
    count: 3,
    lastTimestamp: time(4),
    eventTime: "2024-02-29T23:59:10.000450Z",
    series: { count: 2, lastObservedTime: "2024-02-29T23:59:11.000000Z" },
    action: "Pull",
    reportingComponent: "example.com/kubelet",
    reportingInstance: "gpu-1",
  }),
  v1("Event", { metadata: { name: "bare" }, involvedObject: { namespace: "default" } }),
  ...workloads(
    "Deployment",
    {
      replicas: 10,
      minReadySeconds: 5,
      paused: true,
      strategy: { rollingUpdate: { maxUnavailable: 0, maxSurge: 300 } },
    },
    { ...counts, updatedReplicas: 8, conditions: conditions("Available") },
    { replicas: 0 },
  ),
  ...workloads(
    "ReplicaSet",
    { replicas: 10 },
    { ...counts, conditions: conditions("ReplicaFailure") },
    { replicas: 0 },
  ),
  ...workloads(
    "StatefulSet",
    { replicas: 10, minReadySeconds: 5, updateStrategy: { type: "RollingUpdate", rollingUpdate: { partition: 2 } } },
    { ...counts, updatedReplicas: 8, currentRevision: "old", updateRevision: "new" },
    { replicas: 0 },
  ),
  ...workloads(
    "DaemonSet",
    { updateStrategy: { type: "OnDelete" } },
    {
      currentNumberScheduled: 9,
      numberMisscheduled: 2,
      desiredNumberScheduled: 10,
      numberReady: 7,
      updatedNumberScheduled: 8,
      numberAvailable: 6,
    },
  ),
];
