import { defineIndex, eachValue } from "@muster/predicates";
import {
  explainedBy,
  ifVisible,
  isCandidate,
  isPositive,
  lacksGpus,
  lostNode,
  nodeTraits,
  podPlacement,
  probe,
  progressing,
  rememberByItems,
  someNames,
} from "../../authoring.js";
import type { Finding, ReadinessView, StuckPod, Verdict } from "../../authoring.js";
import { Node } from "../../kubernetes/kinds.js";
import { brokenLink } from "./node-stack.js";
import { gpuPresentLabel } from "./nodes.js";
import { activePolicy, anyGpuCluster } from "./rivals.js";

const draLabel = "nvidia.com/gpu.deploy.dra-driver";
const pluginLabel = "nvidia.com/gpu.deploy.device-plugin";
const migLabel = "nvidia.com/mig.config.state";

const supplyFields = Node.select({
  metadata: { labels: { [gpuPresentLabel]: String, [draLabel]: String, [pluginLabel]: String, [migLabel]: String } },
  status: { allocatable: eachValue(true) },
});

/** Nodes whose GPUs the device plugin should advertise and does not. On a healthy cluster there are none. */
const starvedNodes = defineIndex(supplyFields, ({ metadata: { labels }, status }) => {
  const byClaimsOnly = labels[draLabel] !== undefined && labels[pluginLabel] === undefined;
  // A node that advertises only MIG devices has a working plugin.
  const advertises = Object.entries(status.allocatable).some(
    ([resource, quantity]) => /^nvidia\.com\/(gpu|mig-)/.test(resource) && isPositive(quantity),
  );
  // The MIG manager has stopped the operands, and its own state says more than theirs.
  const isRepartitioned = ["pending", "rebooting", "failed"].includes(labels[migLabel] ?? "");
  return labels[gpuPresentLabel] === "true" && !byClaimsOnly && !isRepartitioned && !advertises ? ["starved"] : [];
})("starved");

/** Once a node, and not once a pod and node: a bad driver release starves every node and every pod at once. */
const brokenStack = probe(nodeTraits, (node, view) => {
  const blocker = ifVisible(() => firstBrokenLink(view, node.metadata.name));
  return blocker && { node, blocker };
});

const forPlacement = rememberByItems<{ names: string; blockers: readonly Verdict[] }>();

/**
 * The scheduler says the same of full nodes and of nodes that advertise no GPUs.
 * If the pod could use one of the second sort, it waits for that node's stack and not for capacity.
 */
export function behindStarvedNodes(pod: StuckPod, view: ReadinessView): Finding | undefined {
  if (!lacksGpus(pod.schedulerMessage, view)) return undefined;
  // A GPUCluster has no device plugin, so no repair would make its nodes advertise GPUs.
  if (ifVisible(() => anyGpuCluster(view) !== undefined && activePolicy(view) === undefined)) return undefined;

  const placement = view.get(podPlacement, pod.metadata.name)?.spec;
  const all = view.probe(brokenStack, starvedNodes);
  const { names, blockers } = forPlacement(all, JSON.stringify(placement ?? null), () => {
    const broken = all.filter(({ node }) => placement && isCandidate(placement, node));
    return {
      names: someNames(broken.map(({ node }) => node.metadata.name)),
      blockers: broken.map(({ blocker }) => blocker),
    };
  });
  if (blockers.length === 0) return undefined;
  return explainedBy(progressing("WaitingForGpus", `waits for GPUs on ${names}: ${pod.finding.message}`), blockers);
}

function firstBrokenLink(view: ReadinessView, node: string): Verdict | undefined {
  return (
    lostNode(view, node) ??
    brokenLink(view, node, "driver") ??
    brokenLink(view, node, "toolkit") ??
    brokenLink(view, node, "validator") ??
    brokenLink(view, node, "devicePlugin")
  );
}

export const gpuShortageReads = [starvedNodes];
