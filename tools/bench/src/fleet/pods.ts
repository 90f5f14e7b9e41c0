import { condition, digest, stored, timeOf } from "./objects.js";
import type { Fields, Labels, Stored } from "./objects.js";

export interface PodDraft {
  readonly name: string;
  readonly namespace: string;
  readonly owner: Stored;
  readonly node: string;
  readonly image: string;
  readonly labels: Labels;
  readonly annotations?: Labels;
  /** Pinned to its node and with an init container, as the GPU Operator's pods are. */
  readonly daemon?: boolean;
}

export interface PodState {
  readonly ready: boolean;
  /** Goes into an annotation that no rule reads. */
  readonly touches: number;
}

const settings = Array.from({ length: 12 }, (_, at) => `ENGINE_SETTING_${at}`);
const sharedMemory = { name: "shared-memory", mountPath: "/dev/shm" };
const tokenPath = "/var/run/secrets/kubernetes.io/serviceaccount";

export function podSpec(image: string, daemon = false): Fields & { containers: Fields[]; volumes: Fields[] } {
  const gpus = daemon ? {} : { "nvidia.com/gpu": "1" };
  const main = {
    name: "main",
    image,
    command: ["python3", "-m", "server"],
    args: ["--tensor-parallel-size=8", "--max-model-len=32768"],
    ports: [{ name: "http", containerPort: 8000, protocol: "TCP" }],
    env: settings.map((name) => ({ name, value: digest(image + name, 24) })),
    resources: { limits: { memory: "64Gi", ...gpus }, requests: { cpu: "8", memory: "64Gi", ...gpus } },
    volumeMounts: [sharedMemory],
    readinessProbe: { httpGet: { path: "/health", port: 8000, scheme: "HTTP" }, periodSeconds: 10 },
    terminationMessagePath: "/dev/termination-log",
    terminationMessagePolicy: "File",
    imagePullPolicy: "IfNotPresent",
  };
  const waits = { operator: "Exists", effect: "NoExecute", tolerationSeconds: 300 };
  return {
    containers: [main],
    initContainers: daemon ? [{ name: "toolkit-validation", image, command: ["validate"] }] : undefined,
    volumes: [{ name: "shared-memory", emptyDir: { medium: "Memory", sizeLimit: "8Gi" } }],
    restartPolicy: "Always",
    dnsPolicy: "ClusterFirst",
    schedulerName: "default-scheduler",
    serviceAccountName: "default",
    terminationGracePeriodSeconds: 60,
    nodeSelector: { "nvidia.com/gpu.present": "true" },
    tolerations: [
      { key: "nvidia.com/gpu", operator: "Exists", effect: "NoSchedule" },
      { key: "node.kubernetes.io/not-ready", ...waits },
      { key: "node.kubernetes.io/unreachable", ...waits },
    ],
  };
}

export function podOf(draft: PodDraft, { ready, touches }: PodState): Stored {
  const { name, node, image, daemon } = draft;
  const template = podSpec(image, daemon);
  const token = `kube-api-access-${digest(name, 5)}`;
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: "token" } },
    { configMap: { name: "kube-root-ca.crt", items: [{ key: "ca.crt", path: "ca.crt" }] } },
  ];
  const pin = { nodeSelectorTerms: [{ matchFields: [{ key: "metadata.name", operator: "In", values: [node] }] }] };
  return stored("v1", "Pod", {
    ...draft,
    annotations: { ...draft.annotations, "example.com/touches": String(touches) },
    spec: {
      ...template,
      nodeName: node,
      containers: template.containers.map((container) => ({
        ...container,
        volumeMounts: [sharedMemory, { name: token, readOnly: true, mountPath: tokenPath }],
      })),
      volumes: [...template.volumes, { name: token, projected: { sources, defaultMode: 420 } }],
      affinity: daemon ? { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: pin } } : undefined,
    },
    status: podStatus(draft, ready),
  });
}

export function podStatus({ name, node, image, daemon }: PodDraft, ready: boolean): Fields {
  const after = (seconds: number): string => timeOf(name, seconds);
  const address = (seed: string): string => `10.${[...Buffer.from(digest(seed, 6), "hex")].join(".")}`;
  const container = (called: string): Fields => ({
    name: called,
    image,
    imageID: `${image}@sha256:${digest(image, 64)}`,
    containerID: `containerd://${digest(name + called, 64)}`,
    restartCount: 0,
  });
  const ended = { terminated: { exitCode: 0, reason: "Completed", startedAt: after(5), finishedAt: after(20) } };
  const why = ready ? {} : { reason: "ContainersNotReady", message: "containers with unready status: [main]" };
  return {
    phase: "Running",
    conditions: [
      condition("PodReadyToStartContainers", true, after(4)),
      condition("Initialized", true, after(20)),
      condition("Ready", ready, after(ready ? 90 : 600), why),
      condition("ContainersReady", ready, after(ready ? 90 : 600), why),
      condition("PodScheduled", true, after(1)),
    ],
    hostIP: address(node),
    podIP: address(name),
    podIPs: [{ ip: address(name) }],
    startTime: after(1),
    qosClass: "Burstable",
    initContainerStatuses: daemon ? [{ ...container("toolkit-validation"), ready: true, state: ended }] : undefined,
    containerStatuses: [{ ...container("main"), ready, started: true, state: { running: { startedAt: after(30) } } }],
  };
}
