import { counter, defineIndex, optional } from "@muster/predicates";
import type { InputOf, Query } from "@muster/predicates";
import { nodeOf, placementFields } from "../../authoring.js";
import { DaemonSet, Pod } from "../../kubernetes/kinds.js";
import { domainLabel } from "../dra/kinds.js";

/** A part that a pod plays in its node's GPU stack. */
export type Role =
  | "driver"
  // Under a ClusterPolicy.
  | "toolkit"
  | "validator"
  | "devicePlugin"
  | "mpsDaemon"
  | "dcgm"
  | "exporter"
  | "featureDiscovery"
  | "migManager"
  | "nodeStatusExporter"
  | "cudaCheck"
  | "pluginCheck"
  // Under a GPUCluster. Helm installs the plugin too.
  | "draPlugin"
  | "draDcgm"
  | "draExporter"
  | "draValidator";

export interface Operand {
  /** Its DaemonSet's name, which is also its pods' `app`. The validator's one-off pods have only the label. */
  readonly name: string;
  /** Follows `nvidia.com/gpu.deploy.` in the label that lets it onto a node. */
  readonly deployLabel?: string;
  /** The links that must hold on its node, in the order in which to look for a broken one. */
  readonly needs: readonly Role[];
  /** Its pods get a GPU through a claim. */
  readonly claims?: true;
}

/** The validator is a link only until its `toolkit-validation` step has released the others. */
const released = ["driver", "toolkit", "validator"] as const;

/** The plugin comes first, since it leads on to the driver by itself. */
const served = ["draPlugin", "driver"] as const;

export const operands: Readonly<Record<Role, Operand>> = {
  driver: { name: "nvidia-driver-daemonset", deployLabel: "driver", needs: [] },
  toolkit: { name: "nvidia-container-toolkit-daemonset", deployLabel: "container-toolkit", needs: ["driver"] },
  validator: { name: "nvidia-operator-validator", deployLabel: "operator-validator", needs: ["driver", "toolkit"] },
  devicePlugin: { name: "nvidia-device-plugin-daemonset", deployLabel: "device-plugin", needs: released },
  mpsDaemon: { name: "nvidia-device-plugin-mps-control-daemon", deployLabel: "device-plugin", needs: released },
  dcgm: { name: "nvidia-dcgm", deployLabel: "dcgm", needs: released },
  exporter: { name: "nvidia-dcgm-exporter", deployLabel: "dcgm-exporter", needs: [...released, "dcgm"] },
  featureDiscovery: { name: "gpu-feature-discovery", deployLabel: "gpu-feature-discovery", needs: released },
  migManager: { name: "nvidia-mig-manager", deployLabel: "mig-manager", needs: released },
  nodeStatusExporter: { name: "nvidia-node-status-exporter", deployLabel: "node-status-exporter", needs: [] },
  cudaCheck: { name: "nvidia-cuda-validator", needs: ["driver", "toolkit"] },
  pluginCheck: { name: "nvidia-device-plugin-validator", needs: ["driver", "toolkit", "devicePlugin"] },
  draPlugin: { name: "nvidia-dra-driver-kubelet-plugin", deployLabel: "dra-driver", needs: ["driver"] },
  draDcgm: { name: "nvidia-dcgm-dra", deployLabel: "dcgm-dra", needs: served, claims: true },
  draExporter: {
    name: "nvidia-dcgm-exporter-dra",
    deployLabel: "dcgm-exporter-dra",
    needs: [...served, "draDcgm"],
    claims: true,
  },
  draValidator: { name: "nvidia-dra-validator", deployLabel: "dra-validator", needs: served, claims: true },
};

const rolesByName = new Map(Object.entries(operands).map(([role, { name }]) => [name, role as Role]));

export type PluginContainer = "gpus" | "compute-domains";

const labels = { app: String, "app.kubernetes.io/name": String, "app.kubernetes.io/component": String } as const;

export const operandPodFields = Pod.select({
  metadata: {
    labels: { ...labels, [domainLabel]: String },
    ownerReferences: [{ kind: String, name: String, controller: Boolean }],
  },
  spec: {
    nodeName: String,
    affinity: placementFields.affinity,
    containers: [{ name: String }],
    resourceClaims: [{ name: String }],
  },
  status: { initContainerStatuses: [{ name: String, state: { terminated: optional({ exitCode: counter }) } }] },
});
export type OperandPod = InputOf<typeof operandPodFields>;

export const operandSetFields = DaemonSet.select({
  metadata: { labels },
  spec: { template: { spec: { ...placementFields, containers: [{ name: String }] } } },
});
export type OperandSet = InputOf<typeof operandSetFields>;

type Containers = OperandPod["spec"]["containers"];

export function roleOfPod({ metadata, spec }: OperandPod): Role | undefined {
  const owner = metadata.ownerReferences.find(({ controller }) => controller);
  if (owner && owner.kind !== "DaemonSet" && owner.kind !== "ClusterPolicy") return undefined;
  const { app, "app.kubernetes.io/name": title, "app.kubernetes.io/component": component } = metadata.labels;
  // A ComputeDomain's daemon waits for the stack, and pods with claims wait for it.
  if (metadata.labels[domainLabel] !== undefined) return undefined;
  // The pods of a GPUCluster's validator carry the `app` of a ClusterPolicy's.
  const labelled = title === operands.draValidator.name ? title : app;
  const role = roleOf(owner?.kind === "DaemonSet" ? owner.name : labelled, component, spec.containers);
  // A pod with a claim waits for the stack. Were it also a link of the stack, it would wait for itself.
  return role && (spec.resourceClaims.length === 0 || operands[role].claims) ? role : undefined;
}

export function roleOfSet({ metadata, spec }: OperandSet): Role | undefined {
  return roleOf(metadata.name, metadata.labels["app.kubernetes.io/component"], spec.template.spec.containers);
}

function roleOf(name: string | undefined, component: string | undefined, containers: Containers): Role | undefined {
  const named = rolesByName.get(name ?? "");
  if (named) return named;
  if (component === "nvidia-driver" || name?.startsWith(`${operands.driver.name}-`)) return "driver";
  // Helm lets users change the plugin's name, labels and namespace, but not its containers' names.
  return containers.some(({ name }) => name === "gpus" || name === "compute-domains") ? "draPlugin" : undefined;
}

export function hasValidatedToolkit({ status }: OperandPod): boolean {
  return status.initContainerStatuses.some(
    ({ name, state }) => name === "toolkit-validation" && state.terminated?.exitCode === 0,
  );
}

const podsByRoleAndNode = defineIndex(operandPodFields, (pod) => {
  const role = roleOfPod(pod);
  return [role && `${role}/${nodeOf(pod) ?? ""}`];
});

export function operandPodsOn(node: string, role: Role): Query {
  return podsByRoleAndNode(`${role}/${node}`);
}

export const operandSets: (role: Role) => Query = defineIndex(operandSetFields, (set) => [roleOfSet(set)]);

export const operandsReads = [podsByRoleAndNode, operandSets];
