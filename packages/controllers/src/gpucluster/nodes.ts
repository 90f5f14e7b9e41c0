// The labels that let operands onto nodes. Without them no pod is scheduled, and the GPUCluster still counts as ready.
import { defineIndex } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { gpuPresentLabel, Node, nodeLabels } from "@muster/readiness/rules";
import { targetOf } from "../plan.js";
import type { Change } from "../plan.js";

/** Node Feature Discovery sets one of them, depending on how it is configured. */
const discovered = ["10de", "0302_10de", "0300_10de"].map((id) => `feature.node.kubernetes.io/pci-${id}.present`);

const deployLabel = (operand: string): string => `nvidia.com/gpu.deploy.${operand}`;
const own = ["driver", "dra-driver", "dra-validator", "dcgm-dra", "dcgm-exporter-dra"].map(deployLabel);
const clusterPolicys = [
  "container-toolkit",
  "device-plugin",
  "gpu-feature-discovery",
  "dcgm",
  "dcgm-exporter",
  "node-status-exporter",
  "operator-validator",
  "client",
  "mig-manager",
].map(deployLabel);

/** As a merge patch, in which null removes a label. */
function relabelling(labels: Readonly<Record<string, string>>): [label: string, value: string | null][] {
  const hasGpus = discovered.some((label) => labels[label] === "true");
  const patch: [string, string | null][] = [];
  if (hasGpus !== (labels[gpuPresentLabel] === "true")) patch.push([gpuPresentLabel, String(hasGpus)]);
  // Any value stays: "false" is a user's opt-out, and the driver's pod pauses operands while it reloads the driver.
  if (hasGpus) for (const label of own) if (!labels[label]) patch.push([label, "true"]);
  for (const label of hasGpus ? clusterPolicys : [...own, ...clusterPolicys])
    if (label in labels) patch.push([label, null]);
  return patch;
}

/** So that a plan costs as much as there is to do, however many nodes there are. */
const mislabelled = defineIndex(nodeLabels, ({ metadata }) => (relabelling(metadata.labels).length > 0 ? [""] : []))(
  "",
);

export function labelNodes(view: View): Change[] {
  return view.list(nodeLabels, mislabelled).map((node) => {
    const labels = Object.fromEntries(relabelling(node.metadata.labels));
    const hasGpus = { ...node.metadata.labels, ...labels }[gpuPresentLabel] === "true";
    return {
      target: targetOf(Node, node),
      write: { type: "patch", uid: node.metadata.uid, patch: { metadata: { labels } } },
      summary: hasGpus ? "deploy labels for a GPU node" : "Node Feature Discovery reports no GPU on it",
    };
  });
}
