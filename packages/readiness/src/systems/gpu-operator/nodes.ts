import { defineIndex, eachValue, rule } from "@muster/predicates";
import type { InputOf, Query, View } from "@muster/predicates";
import { Node } from "../../kubernetes/kinds.js";
import { operands } from "./operands.js";
import type { Role } from "./operands.js";

export const nodeLabels = Node.select({ metadata: { labels: eachValue(String) } });
export type LabelledNode = InputOf<typeof nodeLabels>;

export const gpuPresentLabel = "nvidia.com/gpu.present";
export const driverOwnerLabel = "nvidia.com/gpu-operator.driver.owner";
export const upgradeStateLabel = "nvidia.com/gpu-driver-upgrade-state";
const deployPrefix = "nvidia.com/gpu.deploy.";

export function deployLabelOf(role: Role): string | undefined {
  const { deployLabel } = operands[role];
  return deployLabel && deployPrefix + deployLabel;
}

/** The deploy labels that keep an operand off the node while its driver is reloaded or its GPUs are partitioned. */
export function pausedLabels({ metadata }: LabelledNode): [label: string, value: string][] {
  return Object.entries(metadata.labels).filter(
    ([label, value]) => label.startsWith(deployPrefix) && value.startsWith("paused-"),
  );
}

export function isPaused(node: LabelledNode, role: Role): boolean {
  return pausedLabels(node).some(([label]) => label === deployLabelOf(role));
}

const gpuNodesThatAre = defineIndex(nodeLabels, (node) => {
  if (node.metadata.labels[gpuPresentLabel] !== "true") return [];
  return ["any", pausedLabels(node).length > 0 ? "paused" : undefined, isUpgrading(node) ? "upgrading" : undefined];
});

export const gpuNodes: Query = gpuNodesThatAre("any");
export const pausedNodes: Query = gpuNodesThatAre("paused");
/** Those whose automatic driver upgrade is under way or has failed. */
export const upgradingNodes: Query = gpuNodesThatAre("upgrading");

export function isUpgrading({ metadata }: LabelledNode): boolean {
  return !["", "upgrade-done"].includes(metadata.labels[upgradeStateLabel] ?? "");
}

export function upgradeFailed({ metadata }: LabelledNode): boolean {
  return metadata.labels[upgradeStateLabel] === "upgrade-failed";
}

const anyNode = rule(Node.select({}), () => true);

/** Undefined if the Nodes are not known. */
export function hasGpuNodes(view: View): boolean | undefined {
  return view.coverage(Node).state === "omitted" ? undefined : view.tally(anyNode, gpuNodes).size > 0;
}

export const nodesReads = [gpuNodesThatAre, anyNode];
