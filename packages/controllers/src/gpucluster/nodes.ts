// The labels that let operands onto nodes. Without them no pod is scheduled, and the GPUCluster still counts as ready.
import { defineIndex, isUnseen } from "@muster/predicates";
import type { InputOf, Rule, View } from "@muster/predicates";
import { activePolicy, gpuPresentLabel, ifVisible, Node, nodeLabels } from "@muster/readiness/rules";
import { planner } from "../controller.js";
import type { Planner } from "../controller.js";
import { targetOf } from "../plan.js";
import type { ObjectChange, Note, Plan } from "../plan.js";
import { inMode } from "./takeover.js";
import type { WriteMode } from "./takeover.js";
import { lifecycleFields } from "./teardown.js";

/** Node Feature Discovery sets one of them, depending on how it is configured. */
const discovered = ["10de", "0302_10de", "0300_10de"].map((id) => `feature.node.kubernetes.io/pci-${id}.present`);

const deployLabel = (operand: string): string => `nvidia.com/gpu.deploy.${operand}`;
const own = ["driver", "dra-driver", "dra-validator", "dcgm-dra", "dcgm-exporter-dra"].map(deployLabel);
const ofClusterPolicy = [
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
  for (const label of hasGpus ? ofClusterPolicy : [...own, ...ofClusterPolicy])
    if (label in labels) patch.push([label, null]);
  return patch;
}

const mislabelled = defineIndex(nodeLabels, ({ metadata }) => (relabelling(metadata.labels).length > 0 ? [""] : []))(
  "",
);

/** Each node has a plan of its own, so that labelling one costs the same however many are waiting. */
export function nodePlanner(modeRule: Rule<WriteMode>): Planner {
  function modeForNodes(view: View): WriteMode | undefined {
    const cluster = view.list(lifecycleFields).find(({ metadata }) => metadata.deletionTimestamp === undefined);
    return cluster && !activePolicy(view) ? view.result(modeRule, cluster.metadata.name) : undefined;
  }
  // What cannot be read is said once, in the GPUCluster's plan.
  const plan = (node: InputOf<typeof nodeLabels>, view: View): Plan =>
    inMode(
      ifVisible(() => modeForNodes(view)),
      () => ({ changes: [relabel(node)], notes: [] }),
    );
  return planner(nodeLabels, plan, { subjects: mislabelled });
}

function relabel(node: InputOf<typeof nodeLabels>): ObjectChange {
  const labels = Object.fromEntries(relabelling(node.metadata.labels));
  const hasGpus = { ...node.metadata.labels, ...labels }[gpuPresentLabel] === "true";
  return {
    target: targetOf(Node, node),
    write: { type: "patch", uid: node.metadata.uid, patch: { metadata: { labels } } },
    summary: hasGpus ? "deploy labels for a GPU node" : "Node Feature Discovery reports no GPU on it",
  };
}

/** Nodes that cannot be seen have no plans to say so. */
export function unseenNodes(view: View): Note[] {
  const coverage = view.coverage(Node);
  return isUnseen(coverage) ? [{ reason: "CannotSee", message: `cannot label nodes: ${coverage.message}` }] : [];
}
