// What the five workloads have in common, which includes all of `spec.daemonsets`.
import { unlessEmpty } from "./context.js";
import type { Context, Labels, Operand } from "./context.js";
import type * as k8s from "./k8s.js";
import type { ImageSpec } from "./spec.js";

interface Workload {
  readonly name: string;
  /** `app` = its name by default. */
  readonly selector?: Labels;
  /** For the object and its pods, beside `app`. */
  readonly labels?: Labels;
  readonly podLabels?: Labels;
  readonly podAnnotations?: Labels;
  readonly pulls: Pick<ImageSpec, "imagePullPolicy" | "imagePullSecrets">;
  readonly pod: k8s.PodSpec;
}

interface NodeWorkload extends Workload {
  /** Follows `nvidia.com/gpu.deploy.` in the label that lets it onto a node. */
  readonly deployLabel: string;
  /** Unless the spec says otherwise. */
  readonly maxUnavailable?: string;
}

export function daemonSet(context: Context, workload: NodeWorkload): Operand {
  const nodeSelector = { [`nvidia.com/gpu.deploy.${workload.deployLabel}`]: "true" };
  return {
    apiVersion: "apps/v1",
    kind: "DaemonSet",
    metadata: metadataOf(context, workload),
    spec: {
      selector: { matchLabels: selectorOf(workload) },
      updateStrategy: updateStrategyOf(context, workload),
      template: templateOf(context, { ...workload, pod: { nodeSelector, ...workload.pod } }),
    },
  } satisfies k8s.DaemonSet;
}

export function deployment(context: Context, workload: Workload): Operand {
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: metadataOf(context, workload),
    spec: { replicas: 1, selector: { matchLabels: selectorOf(workload) }, template: templateOf(context, workload) },
  } satisfies k8s.Deployment;
}

function selectorOf({ name, selector = { app: name } }: Workload): Labels {
  return selector;
}

function metadataOf(
  { namespace, spec: { daemonsets } }: Context,
  { name, labels }: Workload,
): Omit<Operand["metadata"], "ownerReferences"> {
  return {
    name,
    namespace,
    labels: { app: name, ...labels, ...daemonsets.labels },
    annotations: unlessEmpty(daemonsets.annotations),
  };
}

function updateStrategyOf({ spec: { daemonsets } }: Context, workload: NodeWorkload): k8s.DaemonSetUpdateStrategy {
  if (daemonsets.updateStrategy === "OnDelete") return { type: "OnDelete" };
  const maxUnavailable = daemonsets.rollingUpdate.maxUnavailable ?? workload.maxUnavailable;
  return { type: "RollingUpdate", rollingUpdate: maxUnavailable === undefined ? undefined : { maxUnavailable } };
}

/** Other tools find the operands' pods by these. */
const reservedPodLabels = new Set(["app", "app.kubernetes.io/part-of"]);

function templateOf({ spec: { daemonsets } }: Context, workload: Workload): k8s.PodTemplateSpec {
  const { name, labels, podLabels, podAnnotations, pulls } = workload;
  const { initContainers, containers, volumes, tolerations = [], ...pod } = workload.pod;
  const { imagePullPolicy } = pulls;
  const users = Object.fromEntries(Object.entries(daemonsets.labels).filter(([key]) => !reservedPodLabels.has(key)));
  return {
    metadata: {
      labels: { app: name, ...labels, ...podLabels, ...users, ...selectorOf(workload) },
      annotations: unlessEmpty({ ...daemonsets.annotations, ...podAnnotations }),
    },
    spec: {
      ...pod,
      priorityClassName: daemonsets.priorityClassName,
      tolerations: unlessEmpty([...tolerations, ...daemonsets.tolerations]),
      securityContext: unlessEmpty(daemonsets.podSecurityContext ?? {}),
      // Server-side apply refuses a repeated name.
      imagePullSecrets: unlessEmpty([...new Set(pulls.imagePullSecrets)].map((secret) => ({ name: secret }))),
      initContainers: initContainers?.map((container) => ({ ...container, imagePullPolicy })),
      containers: containers.map((container) => ({ ...container, imagePullPolicy })),
      volumes,
    },
  };
}

export function identityLabels(application: string, component: string): Labels {
  return { "app.kubernetes.io/name": application, "app.kubernetes.io/component": component };
}

/** Nodes that have at least one of these labels. */
export function nodesWithAny(labels: Labels): k8s.NodeAffinity {
  const nodeSelectorTerms = Object.entries(labels).map(([key, value]) => ({
    matchExpressions: [{ key, operator: "In", values: [value] }],
  }));
  return { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } };
}

export function networkOf({ hostNetwork }: { readonly hostNetwork: boolean }): Partial<k8s.PodSpec> {
  return hostNetwork ? { hostNetwork, dnsPolicy: "ClusterFirstWithHostNet" } : {};
}

interface Exposure extends Pick<k8s.ServiceSpec, "type" | "internalTrafficPolicy"> {
  readonly portName: string;
  readonly port: number;
  readonly annotations?: Labels;
}

/** In front of the workload of the same name. */
export function service({ namespace }: Context, name: string, exposure: Exposure): Operand {
  const { portName, port, annotations, ...routing } = exposure;
  return {
    apiVersion: "v1",
    kind: "Service",
    metadata: { name, namespace, labels: { app: name }, annotations },
    spec: { ...routing, selector: { app: name }, ports: [{ name: portName, port, targetPort: port, protocol: "TCP" }] },
  } satisfies k8s.Service;
}
