// What NVSentinel, node-problem-detector and the clouds' agents write into a node's conditions.
import type { InputOf, View } from "@muster/predicates";
import { failing, followsFault, joined, latestTime, quoted, ready, usesGpus } from "../../authoring.js";
import type { Finding, NodeSignal } from "../../authoring.js";
import { Node } from "../../kubernetes/kinds.js";
import { logOfAgent } from "./plugin-pods.js";

const maintenanceLabel = "cloud.google.com/scheduled-maintenance-time";

// As a list, since NVSentinel names a condition after each of DCGM's watches.
const conditionFields = Node.select({
  metadata: { labels: { [maintenanceLabel]: String } },
  status: {
    conditions: [{ type: String, status: String, reason: String, message: String, lastTransitionTime: String }],
  },
});
type Condition = InputOf<typeof conditionFields>["status"]["conditions"][number];

type Meaning = "GpuFault" | "NodeFault" | "advisory";

const meaningsIfTrue = new Map<string, Meaning>([
  // NVSentinel
  ["SysLogsXIDError", "GpuFault"],
  ["SysLogsSXIDError", "GpuFault"],
  ["SysLogsGPUFallenOff", "GpuFault"],
  // GKE
  ["XidCriticalError", "GpuFault"],
  // AKS
  ["GPUMissing", "GpuFault"],
  ["XIDErrors", "GpuFault"],
  ["NVLinkStatusInactive", "GpuFault"],
  ["UnhealthyNvidiaDevicePlugin", "GpuFault"],
  ["GPUClockThrottling", "advisory"],
  ["IBLinkFlapping", "advisory"],
  ["VMEventScheduled", "advisory"],
  // node-problem-detector
  ["KernelDeadlock", "NodeFault"],
  ["ReadonlyFilesystem", "NodeFault"],
  ["XfsShutdown", "NodeFault"],
  ["CperHardwareErrorFatal", "NodeFault"],
]);

function meaningOf(condition: Condition): Meaning | undefined {
  const { type = "", status } = condition;
  // Only the EKS agent's condition is True when all is well.
  const isOfEks = type === "AcceleratedHardwareReady";
  if (status !== (isOfEks ? "False" : "True")) return undefined;
  const meaning = isOfEks || (type.startsWith("Gpu") && type.endsWith("Watch")) ? "GpuFault" : meaningsIfTrue.get(type);
  const xids = xidsIn(condition);
  return xids.length > 0 && xids.every((xid) => applicationXids.has(xid)) ? "advisory" : meaning;
}

/** A program causes these, as by an illegal access. The GPU is sound. */
const applicationXids = new Set(["13", "31", "43", "45", "68"]);

const xidPatterns = new Map<string | undefined, readonly ["reason" | "message", RegExp]>([
  ["SysLogsXIDError", ["message", /ErrorCode:(\w+)/g]],
  ["AcceleratedHardwareReady", ["reason", /^NvidiaXID(\d+)/g]],
  ["XidCriticalError", ["reason", /"(\d+)":true/g]],
]);

function xidsIn(condition: Condition): string[] {
  const [field, pattern] = xidPatterns.get(condition.type) ?? [];
  if (!field || !pattern) return [];
  return [...(condition[field] ?? "").matchAll(pattern)].map(([, xid = ""]) => xid);
}

function conditionsThatMean(meaning: Meaning, node: string | undefined, view: View): Condition[] {
  return view.get(conditionFields, node)?.status.conditions.filter((one) => meaningOf(one) === meaning) ?? [];
}

function describe({ type = "", status = "", reason, message = "" }: Condition): string {
  // GKE's message is the node's boot id, and NVSentinel ends each of its errors with a semicolon.
  const said = type !== "XidCriticalError" && quoted(message).replace(/;$/, "");
  return joined(": ", `${type}=${status}`, quoted(reason), said);
}

function faultOn(node: string, reason: Exclude<Meaning, "advisory">, view: View): Finding | undefined {
  const faults = conditionsThatMean(reason, node, view);
  if (faults.length === 0) return undefined;
  const since = latestTime(...faults.map(({ lastTransitionTime }) => lastTransitionTime));
  const logOf = reason === "GpuFault" ? logOfAgent(node, "devicePlugin", view) : undefined;
  return failing(reason, faults.map(describe).join("; "), { since, logOf });
}

/** The faults that agents report of the node, in their words. */
export function reportedFaults(node: string, view: View): string[] {
  return (["GpuFault", "NodeFault"] as const).flatMap((reason) => faultOn(node, reason, view)?.message ?? []);
}

function faultSignal(reason: Exclude<Meaning, "advisory">): NodeSignal {
  return {
    find: ({ metadata }, view) => faultOn(metadata.name, reason, view),
    explains(pod, view) {
      const onsets = conditionsThatMean(reason, pod.nodeName, view).map((one) => one.lastTransitionTime);
      return followsFault(pod, onsets, view);
    },
  };
}

export const gpuFaults: NodeSignal = { ...faultSignal("GpuFault"), concerns: usesGpus };
export const nodeFaults: NodeSignal = faultSignal("NodeFault");

export const advisories: NodeSignal = {
  find({ metadata: { name } }, view) {
    const maintenance = view.get(conditionFields, name)?.metadata.labels[maintenanceLabel];
    const warnings = [
      ...conditionsThatMean("advisory", name, view).map((one) => `Node/${name} has ${describe(one)}`),
      ...(maintenance === undefined ? [] : [`Node/${name} is due for maintenance: ${maintenanceLabel}=${maintenance}`]),
    ];
    return warnings.length > 0 ? ready("Advisory", "has no fault", { warnings }) : undefined;
  },
};

export const conditionsReads = [conditionFields];
