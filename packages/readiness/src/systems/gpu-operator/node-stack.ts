import type { View } from "@muster/predicates";
import {
  daemonSetPods,
  explainedBy,
  failing,
  ifVisible,
  kubectl,
  lostNode,
  notReady,
  podsRefused,
  progressing,
  refOf,
  selects,
  verdictOn,
} from "../../authoring.js";
import type { Finding, PodGroup, ReadinessView, Verdict } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { isPaused, nodeLabels, pausedLabels } from "./nodes.js";
import type { LabelledNode } from "./nodes.js";
import { hasValidatedToolkit, operandPodFields, operandPodsOn, operandSetFields, operandSets } from "./operands.js";
import type { OperandPod, OperandSet, PluginContainer, Role } from "./operands.js";

// Pods' own rules call all this, so it asks only for the verdicts of Nodes and of earlier links' pods.
// A DaemonSet's verdict would bring in its pods on other nodes, and perhaps the very pod that asks.

/** What keeps the role from being played on the node. Undefined if it is played, or if nothing is meant to play it. */
export function brokenLink(
  view: ReadinessView,
  nodeName: string,
  role: Role,
  container?: PluginContainer,
): Verdict | undefined {
  const fits = ({ containers }: Pick<OperandPod["spec"], "containers">): boolean =>
    container === undefined || containers.some(({ name }) => name === container);
  const pods = view.list(operandPodFields, operandPodsOn(nodeName, role)).filter(({ spec }) => fits(spec));
  // From there on the validator waits for the device plugin, and no longer the other way round.
  if (role === "validator" && pods.some(hasValidatedToolkit)) return undefined;

  const verdicts = verdictsOf(view, pods);
  if (firstIn(verdicts, "serving")) return undefined;
  const live = firstIn(verdicts, "unready", "stranded", "unknown");
  if (live) return live;

  const node = ifVisible(() => view.get(nodeLabels, nodeName));
  if (node && isPaused(node, role)) return pausedNode(view, node);
  const leftover = firstIn(verdicts, "terminating", "failed");
  if (leftover) return leftover;

  const sets = view.list(operandSetFields, operandSets(role)).filter(({ spec }) => fits(spec.template.spec));
  const gap = setWithoutPod(view, sets, nodeName, node, role === "draPlugin");
  return gap && (lostNode(view, nodeName) ?? gap);
}

/** The verdicts on the pods that play the role on the node. */
export function podsOn(view: ReadinessView, nodeName: string, role: Role): Verdict[] {
  return view.verdicts(Pod, operandPodsOn(nodeName, role)).results();
}

/** A node whose operands are held back by their deploy labels. */
export function pausedNode(view: ReadinessView, node: LabelledNode): Verdict {
  const labels = pausedLabels(node);
  const reasons = [...new Set(labels.map(([, value]) => value))].sort().join(", ");
  const message = `its nvidia.com/gpu.deploy labels hold operands back: ${reasons}`;
  const drivers = podsOn(view, node.metadata.name, "driver");
  // The driver's init container restores the labels, so once the driver is up nothing else will.
  if (reasons === "paused-for-driver-upgrade" && firstIn(drivers, "serving")) {
    const hint = kubectl("label", refOf(node), "--overwrite", ...labels.map(([label]) => `${label}=true`).sort());
    return heldNode(view, node, failing("OperandsPaused", `${message}, although its driver is up`, { hint }));
  }
  return heldNode(view, node, progressing("OperandsPaused", message));
}

/** The finding, as a verdict on the node; but if the node itself or its driver is down, that is the cause. */
export function heldNode(view: ReadinessView, node: LabelledNode, finding: Finding): Verdict {
  const { name } = node.metadata;
  const drivers = podsOn(view, name, "driver");
  const blockers = firstIn(drivers, "serving") ? [] : notReady(drivers);
  return lostNode(view, name) ?? verdictOn(refOf(node), explainedBy(finding, blockers));
}

function verdictsOf(view: ReadinessView, pods: readonly OperandPod[]): Verdict[] {
  return pods.flatMap(({ metadata }) => view.verdict(Pod, metadata.name, metadata.namespace) ?? []);
}

function firstIn(pods: readonly Verdict[], ...groups: readonly PodGroup[]): Verdict | undefined {
  return pods.find(({ group, state }) => groups.includes((group ?? state) as PodGroup));
}

/**
 * The DaemonSet that owes the node a pod. Most links are optional (the driver and the toolkit may be on the host),
 * so one counts only if it wants to be there. An `essential` one is at fault also for passing the node over.
 */
function setWithoutPod(
  view: View,
  sets: readonly OperandSet[],
  nodeName: string,
  node: LabelledNode | undefined,
  essential: boolean,
): Verdict | undefined {
  const meant = sets.filter(({ spec }) => !node || selects(spec.template.spec, node));
  for (const set of meant) {
    const { generation, lacksPods, refusal, podsLeftOut } =
      view.result(daemonSetPods, set.metadata.name, set.metadata.namespace) ?? {};
    if (!lacksPods && (!essential || podsLeftOut)) continue;
    const summary = `has no pod on ${nodeName}`;
    const finding =
      refusal === undefined
        ? progressing("NoPodOnNode", summary, { fault: "has no pod on a node" })
        : podsRefused(summary, refusal, []);
    return verdictOn(refOf(set), finding, generation);
  }

  const [set] = sets;
  if (!set || !essential || meant.length > 0) return undefined;
  const advice = `Give Node ${nodeName} the labels that this DaemonSet selects, or keep pods with GPU claims off it`;
  return verdictOn(
    refOf(set),
    failing("NodeNotSelected", `has no pod on ${nodeName}, which its node selector or affinity leaves out`, {
      hint: { advice },
    }),
    view.result(daemonSetPods, set.metadata.name, set.metadata.namespace)?.generation,
  );
}
