import { explainedBy, lacksDevices, lostNode, missing, nodeOf, progressing } from "../../authoring.js";
import type { Finding, ReadinessView, StuckPod, Verdict } from "../../authoring.js";
import { DaemonSet } from "../../kubernetes/kinds.js";
import { brokenLink, podsOn } from "./node-stack.js";
import { behindOldDriver } from "./old-driver.js";
import {
  hasValidatedToolkit,
  operandPodFields,
  operandPodsOn,
  operands,
  operandSetFields,
  operandSets,
} from "./operands.js";
import type { OperandPod, Role } from "./operands.js";
import { operatorLogs } from "./status.js";

const awaited: Partial<Record<Role, readonly [reason: string, what: string]>> = {
  driver: ["WaitingForDriver", "the driver"],
  toolkit: ["WaitingForToolkit", "the container toolkit"],
  validator: ["WaitingForValidation", "the toolkit's validation"],
  devicePlugin: ["WaitingForDevicePlugin", "the device plugin"],
  dcgm: ["WaitingForDcgm", "DCGM"],
  cudaCheck: ["WaitingForValidation", "the CUDA test pod"],
  pluginCheck: ["WaitingForValidation", "the device plugin's test pod"],
  draPlugin: ["WaitingForDraPlugin", "the DRA kubelet plugin"],
  draDcgm: ["WaitingForDcgm", "DCGM"],
};

/** An operand's pod is a victim while an earlier link on its own node is broken. */
export function behindEarlierLink(
  pod: StuckPod,
  operand: OperandPod,
  role: Role,
  view: ReadinessView,
): Finding | undefined {
  const node = nodeOf(operand);
  if (node === undefined) return undefined;
  // The pod's own rule sees a lost node only once the pod is on it.
  const lost = pod.stage === "unschedulable" ? lostNode(view, node) : undefined;
  if (lost) return explainedBy(progressing("NodeNotReady", waitMessage(pod, "its node", node)), [lost]);
  if (role === "driver") return behindOldDriver(pod, node, view);
  for (const need of needsOf(pod, operand, role, view)) {
    const blocker = blockerOf(need, node, pod, view);
    if (!blocker) continue;
    const [reason, what] = awaited[need] ?? ["WaitingForOperand", operands[need].name];
    return explainedBy(progressing(reason, waitMessage(pod, what, node)), [blocker]);
  }
  return undefined;
}

/** With a broken driver or toolkit, the runtime's GPU hook fails in these ways. */
const runtimeFailures = new Set(["RunContainerError", "CreateContainerError"]);

function needsOf(pod: StuckPod, operand: OperandPod, role: Role, view: ReadinessView): readonly Role[] {
  const { needs, claims } = operands[role];
  switch (pod.stage) {
    case "gated":
    case "unplaced":
      return [];
    case "unschedulable":
      return claims && lacksDevices(pod.schedulerMessage, view) ? ["draPlugin"] : [];
    case "misconfigured":
      // No earlier link can mend a bad image or a missing Secret.
      return runtimeFailures.has(pod.finding.reason) ? needs : [];
    case "preparing":
    case "initializing":
    case "starting":
    case "crashing":
      if (role !== "validator" || !hasValidatedToolkit(operand)) return needs;
      if (pod.container === "cuda-validation") return [...needs, "cudaCheck"];
      return [...needs, "devicePlugin", ...(pod.container === "plugin-validation" ? ["pluginCheck" as const] : [])];
  }
}

function blockerOf(need: Role, node: string, pod: StuckPod, view: ReadinessView): Verdict | undefined {
  if (need === "cudaCheck" || need === "pluginCheck")
    return podsOn(view, node, need).find(({ state }) => state === "failing");
  if (need !== "draPlugin") return brokenLink(view, node, need);
  return brokenLink(view, node, need) ?? absentPlugin(node, pod.metadata.namespace, view);
}

/** A GPUCluster always has a plugin, in the namespace of its other operands. */
function absentPlugin(node: string, namespace: string, view: ReadinessView): Verdict | undefined {
  const absent =
    view.coverage(DaemonSet).state === "synced" &&
    view.list(operandSetFields, operandSets("draPlugin")).length === 0 &&
    view.list(operandPodFields, operandPodsOn(node, "draPlugin")).length === 0;
  if (!absent) return undefined;
  return missing(view, DaemonSet, operands.draPlugin.name, namespace, { hint: operatorLogs(namespace) });
}

function waitMessage({ stage, container, nodeName, finding }: StuckPod, what: string, node: string): string {
  if (stage === "initializing") return `waits for ${what} in init container ${container ?? ""} (on ${node})`;
  return `waits for ${what}: ${finding.message}${nodeName === undefined ? ` (for ${node})` : ""}`;
}
