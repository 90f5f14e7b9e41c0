// Top-level objects with all that their operators would have made of them.
import { condition, digest, stored, timeOf } from "./objects.js";
import type { Fields, Stored } from "./objects.js";
import { podSpec } from "./pods.js";
import type { PodDraft } from "./pods.js";

export interface Workload {
  readonly top: Stored;
  readonly between: readonly Stored[];
  readonly pods: readonly PodDraft[];
  /** If its verdict goes by a controller's counters: the pod's owner, as it is while that pod is down. */
  readonly counting?: (pod: PodDraft) => Stored;
}

export interface Site {
  readonly name: string;
  readonly namespace: string;
  readonly nextNode: () => string;
}

export const imageOf = (name: string): string =>
  `registry.example/inference/${name}:1.0.${parseInt(digest(name, 1), 16)}`;

export function counters(replicas: number): Fields {
  const names = ["replicas", "readyReplicas", "availableReplicas", "updatedReplicas"];
  return { observedGeneration: 1, ...Object.fromEntries(names.map((name) => [name, replicas])) };
}

export function oneLess(counter: string, more?: Fields): Workload["counting"] {
  return ({ owner }) => ({
    ...owner,
    status: { ...owner.status, [counter]: Number(owner.status?.[counter]) - 1, ...more },
  });
}

export function podCliqueSet(site: Site, sizes: Readonly<Record<string, number>>, owner?: Stored): Workload {
  const { name, namespace, nextNode } = site;
  const image = imageOf(name);
  const parts = Object.entries(sizes).map(([role, replicas]) => ({
    name: role,
    spec: { roleName: role, replicas, minAvailable: replicas, podSpec: podSpec(image) },
  }));
  const top = stored("grove.io/v1alpha1", "PodCliqueSet", {
    ...site,
    owner,
    spec: { replicas: 1, template: { cliques: parts } },
    status: counters(1),
  });
  const cliques = parts.map(({ name: role, spec }) => {
    const labels = {
      "app.kubernetes.io/managed-by": "grove-operator",
      "app.kubernetes.io/part-of": name,
      "grove.io/podclique": `${name}-0-${role}`,
      "grove.io/podcliqueset-replica-index": "0",
      "grove.io/podgang": `${name}-0`,
      "grove.io/pod-template-hash": digest(name + role, 16),
      "nvidia.com/dynamo-component": role,
    };
    const status = { ...counters(spec.replicas), scheduledReplicas: spec.replicas };
    const draft = { name: labels["grove.io/podclique"], namespace, owner: top, labels, spec, status };
    const clique = stored("grove.io/v1alpha1", "PodClique", draft);
    const pods = Array.from({ length: spec.replicas }, (_, at) => ({
      name: `${draft.name}-${at.toString(36).padStart(5, "0")}`,
      namespace,
      owner: clique,
      node: nextNode(),
      image,
      labels,
    }));
    return { clique, pods };
  });
  return {
    top,
    between: cliques.map(({ clique }) => clique),
    pods: cliques.flatMap(({ pods }) => pods),
  };
}

export function graphDeployment(site: Site): Workload {
  const sizes = { frontend: 2, prefill: 8, decode: 14 };
  const components = Object.entries(sizes).map(([name, replicas]) => ({
    name,
    type: name,
    replicas,
    podTemplate: { spec: podSpec(imageOf(site.name)) },
  }));
  const top = stored("nvidia.com/v1beta1", "DynamoGraphDeployment", {
    ...site,
    spec: { components },
    status: { state: "successful", observedGeneration: 1, conditions: [condition("Ready", true, timeOf(site.name))] },
  });
  const set = podCliqueSet(site, sizes, top);
  return { top, between: [set.top, ...set.between], pods: set.pods, counting: oneLess("readyReplicas") };
}

export function leaderWorkerSet(site: Site): Workload {
  const [groups, size] = [2, 8];
  const { name, namespace, nextNode } = site;
  const image = imageOf(name);
  const key = (last: string): string => `leaderworkerset.sigs.k8s.io/${last}`;
  const common = { [key("name")]: name, [key("template-revision-hash")]: digest(name, 10) };
  const template = { metadata: { labels: common }, spec: podSpec(image) };
  const top = stored("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", {
    ...site,
    spec: { replicas: groups, leaderWorkerTemplate: { size, workerTemplate: template } },
    status: { ...counters(groups), conditions: [condition("Available", true, timeOf(name))] },
  });
  const statefulSet = (owner: Stored, replicas: number): Stored =>
    stored("apps/v1", "StatefulSet", {
      name: owner.metadata.name,
      namespace,
      owner,
      labels: common,
      spec: { replicas, selector: { matchLabels: common }, template, podManagementPolicy: "Parallel" },
      status: counters(replicas),
    });
  const member = (owner: Stored, ordinal: number, group: number, worker: number): PodDraft => ({
    name: `${owner.metadata.name}-${ordinal}`,
    namespace,
    owner,
    node: nextNode(),
    image,
    annotations: { [key("size")]: String(size), [key("leader-name")]: `${name}-${group}` },
    labels: {
      ...common,
      [key("group-index")]: String(group),
      [key("group-key")]: digest(`${name}-${group}`, 40),
      [key("worker-index")]: String(worker),
      "apps.kubernetes.io/pod-index": String(ordinal),
      "controller-revision-hash": `${owner.metadata.name}-${digest(name, 10)}`,
      "statefulset.kubernetes.io/pod-name": `${owner.metadata.name}-${ordinal}`,
    },
  });

  const leaders = statefulSet(top, groups);
  const between = [leaders];
  const pods = Array.from({ length: groups }, (_, group) => {
    const leader = member(leaders, group, group, 0);
    const workers = statefulSet(stored("v1", "Pod", leader), size - 1);
    between.push(workers);
    return [leader, ...Array.from({ length: size - 1 }, (_, at) => member(workers, at + 1, group, at + 1))];
  }).flat();
  return { top, between, pods };
}

const operands = [
  "nvidia-driver-daemonset",
  "nvidia-container-toolkit-daemonset",
  "nvidia-operator-validator",
  "nvidia-device-plugin-daemonset",
  "nvidia-dcgm-exporter",
];

export function clusterPolicy(nodes: readonly string[]): Workload {
  const namespace = "gpu-operator";
  const off = { enabled: false };
  const top = stored("nvidia.com/v1", "ClusterPolicy", {
    name: "cluster-policy",
    spec: { dcgm: off, gfd: off, migManager: off },
    status: { state: "ready", namespace, conditions: [condition("Ready", true, timeOf(namespace))] },
  });
  const counts = ["desiredNumberScheduled", "currentNumberScheduled", "updatedNumberScheduled", "numberAvailable"];
  const status = { observedGeneration: 1, ...Object.fromEntries(counts.map((count) => [count, nodes.length])) };
  const sets = operands.map((name) => {
    const labels = { app: name, "app.kubernetes.io/managed-by": "gpu-operator" };
    const template = { metadata: { labels }, spec: podSpec(imageOf(name), true) };
    const spec = { selector: { matchLabels: labels }, template };
    const owner = stored("apps/v1", "DaemonSet", { name, namespace, owner: top, labels, spec, status });
    const pod = { namespace, owner, image: imageOf(name), daemon: true };
    const podLabels = { ...labels, "controller-revision-hash": digest(name, 10), "pod-template-generation": "1" };
    return {
      owner,
      pods: nodes.map((node) => ({ ...pod, name: `${name}-${digest(name + node, 8)}`, node, labels: podLabels })),
    };
  });
  return {
    top,
    between: sets.map(({ owner }) => owner),
    pods: sets.flatMap(({ pods }) => pods),
    counting: oneLess("numberAvailable", { numberUnavailable: 1 }),
  };
}

export function gpuNode(name: string): Stored {
  const resources = { cpu: "224", memory: "2113561664Ki", pods: "110", "nvidia.com/gpu": "8" };
  const features = Array.from({ length: 30 }, (_, at) => [`feature.node.kubernetes.io/cpu-cpuid.${at}`, "true"]);
  const beat = { lastHeartbeatTime: timeOf(name, 9000) };
  return stored("v1", "Node", {
    name,
    labels: {
      ...(Object.fromEntries(features) as Record<string, string>),
      "kubernetes.io/hostname": name,
      "nvidia.com/gpu.present": "true",
      "nvidia.com/gpu.product": "NVIDIA-H100-80GB-HBM3",
    },
    spec: { taints: [{ key: "nvidia.com/gpu", effect: "NoSchedule" }] },
    status: {
      capacity: resources,
      allocatable: resources,
      conditions: [
        ...["Memory", "Disk", "PID"].map((what) => condition(`${what}Pressure`, false, timeOf(name), beat)),
        condition("Ready", true, timeOf(name, 30), { ...beat, reason: "KubeletReady", message: "kubelet is ready" }),
      ],
      images: operands.map((image) => ({ names: [`${imageOf(image)}@sha256:${digest(image, 64)}`], sizeBytes: 1e9 })),
    },
  });
}
