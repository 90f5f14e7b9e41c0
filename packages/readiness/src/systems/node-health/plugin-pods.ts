// NVIDIA's device plugin, from its own manifest or chart or from the GPU Operator, and the MIG manager.
import { defineIndex } from "@muster/predicates";
import type { InputOf, Query, View } from "@muster/predicates";
import { ifVisible, placementFields } from "../../authoring.js";
import type { LogSource } from "../../authoring.js";
import { DaemonSet, Pod } from "../../kubernetes/kinds.js";

const labels = { app: String, name: String, "app.kubernetes.io/name": String } as const;

export const agentPodFields = Pod.select({
  metadata: { labels, ownerReferences: [{ kind: String, name: String, controller: Boolean }] },
  spec: { nodeName: String, containers: [{ name: String }] },
});
type AgentPod = InputOf<typeof agentPodFields>;

export const pluginSetFields = DaemonSet.select({
  metadata: { generation: Number },
  spec: { template: { metadata: { labels }, spec: { ...placementFields, containers: [{ name: String }] } } },
});

type Agent = "devicePlugin" | "migManager";

/** The plugin's chart gives its labels to these too. */
const companions = new Set<string | undefined>(["gpu-feature-discovery-ctr", "mps-control-daemon-ctr"]);

function agentOf(
  { app, name, "app.kubernetes.io/name": title }: AgentPod["metadata"]["labels"],
  containers: AgentPod["spec"]["containers"],
): Agent | undefined {
  if (app === "nvidia-mig-manager") return "migManager";
  const isLabelled =
    app === "nvidia-device-plugin-daemonset" || name === "nvidia-device-plugin-ds" || title === "nvidia-device-plugin";
  return isLabelled && !containers.some((container) => companions.has(container.name)) ? "devicePlugin" : undefined;
}

const podsByAgentAndNode = defineIndex(agentPodFields, ({ metadata, spec }) => {
  const agent = agentOf(metadata.labels, spec.containers);
  return [agent && spec.nodeName && `${agent}/${spec.nodeName}`];
});

export function agentPodsOn(node: string, agent: Agent): Query {
  return podsByAgentAndNode(`${agent}/${node}`);
}

export const pluginSets: Query = defineIndex(pluginSetFields, ({ spec: { template } }) => [
  agentOf(template.metadata.labels, template.spec.containers),
])("devicePlugin");

const mainContainers = new Set<string | undefined>([
  "nvidia-device-plugin",
  "nvidia-device-plugin-ctr",
  "nvidia-mig-manager",
]);

/** The log in which the agent on the node says what it found. */
export function logOfAgent(node: string, agent: Agent, view: View): LogSource | undefined {
  const [pod] = ifVisible(() => view.list(agentPodFields, agentPodsOn(node, agent))) ?? [];
  const container = pod?.spec.containers.find(({ name }) => mainContainers.has(name))?.name;
  return pod && { namespace: pod.metadata.namespace, pod: pod.metadata.name, container };
}

export const pluginPodsReads = [podsByAgentAndNode, pluginSets];
