import type { View } from "@muster/predicates";
import { failing, joined, judge, progressing } from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Verdict } from "../../authoring.js";
import { DaemonSet } from "../../kubernetes/kinds.js";
import { ClusterPolicy } from "./kinds.js";
import { heldNode } from "./node-stack.js";
import {
  driverOwnerLabel,
  hasGpuNodes,
  nodeLabels,
  upgradeFailed,
  upgradeStateLabel,
  upgradingNodes,
} from "./nodes.js";
import { operands } from "./operands.js";
import type { Role } from "./operands.js";
import { byStates } from "./owner.js";
import { activePolicy, anyGpuCluster, conflictWith } from "./rivals.js";
import { statusFields, withClaim } from "./status.js";
import { daemonSetsOf, named, statesNotReady } from "./workloads.js";
import type { OperandState, Workload } from "./workloads.js";

const enabled = Boolean;

const policyFields = ClusterPolicy.select({
  spec: {
    driver: { enabled, useNvidiaDriverCRD: Boolean },
    toolkit: { enabled },
    devicePlugin: { enabled },
    dcgm: { enabled },
    dcgmExporter: { enabled },
    gfd: { enabled },
    migManager: { enabled },
    nodeStatusExporter: { enabled },
    sandboxWorkloads: { enabled },
  },
  status: statusFields,
});
type Policy = Judged<typeof policyFields>;

export const clusterPolicyJudge = judge(
  policyFields,
  (policy, view) => withClaim(judgePolicy(policy, view), policy.status),
  { topLevel: true, judgesPods: true },
);

function judgePolicy(policy: Policy, view: ReadinessView): Finding {
  const cluster = anyGpuCluster(view);
  if (cluster) {
    const rule = "ClusterPolicy and GPUCluster cannot co-exist";
    return conflictWith(
      cluster,
      policy,
      `conflicting GPUCluster resource "${cluster.metadata.name}" detected; ${rule}`,
    );
  }
  const active = activePolicy(view)?.metadata.name ?? policy.metadata.name;
  if (active !== policy.metadata.name) {
    return failing("NotReconciled", `the GPU Operator reconciles only the oldest ClusterPolicy, ${active}`, {
      hint: { advice: `Move its settings to ClusterPolicy ${active}, and delete it` },
    });
  }

  const upgrades = policy.spec.driver.useNvidiaDriverCRD ? unfinishedUpgrades(view) : [];
  const waiting = (names: readonly string[]): string =>
    joined(
      "; ",
      "ClusterPolicy is not ready",
      names.length > 0 && statesNotReady(names),
      upgrades.length > 0 && "NVIDIADriver upgrade has not completed",
    );
  const states = enabledStates(policy, view);
  return byStates({ status: policy.status, states, reason: "OperandNotReady", waiting, others: upgrades }, view);
}

const sandboxSets = {
  "state-vgpu-manager": "nvidia-vgpu-manager-daemonset",
  "state-vgpu-device-manager": "nvidia-vgpu-device-manager",
  "state-sandbox-validation": "nvidia-sandbox-validator",
  "state-vfio-manager": "nvidia-vfio-manager",
  "state-sandbox-device-plugin": "nvidia-sandbox-device-plugin-daemonset",
  "state-kata-device-plugin": "nvidia-kata-sandbox-device-plugin-daemonset",
  "state-cc-manager": "nvidia-cc-manager",
};

/** In the order of the operator's message, which is not that of their dependencies. */
function enabledStates(policy: Policy, view: View): OperandState[] {
  const { spec } = policy;
  const sets = daemonSetsOf(policy, view);
  // Without GPU nodes the operator creates no DaemonSets.
  const expected = hasGpuNodes(view) ?? !claimsNoGpus(policy);
  /** Drivers get a DaemonSet per kernel or OS version, each with its own suffix. */
  const family = (name: string): Workload[] => sets.filter((set) => `${set.name}-`.startsWith(`${name}-`));

  function state(name: string, on: boolean | undefined, role: Role): OperandState[] {
    if (on === false) return [];
    const set = operands[role].name;
    const found = role === "driver" ? family(set) : sets.filter((candidate) => candidate.name === set);
    // Older releases have no MPS daemon.
    const workloads = found.length === 0 && expected && role !== "mpsDaemon" ? [named([], DaemonSet, set)] : found;
    return [{ name, workloads: workloads.map((workload) => ({ ...workload, role })) }];
  }

  const sandbox = spec.sandboxWorkloads.enabled ? Object.entries(sandboxSets) : [];
  return [
    ...state("state-driver", spec.driver.useNvidiaDriverCRD ? false : spec.driver.enabled, "driver"),
    ...state("state-container-toolkit", spec.toolkit.enabled, "toolkit"),
    ...state("state-operator-validation", true, "validator"),
    ...state("state-device-plugin", spec.devicePlugin.enabled, "devicePlugin"),
    ...state("state-mps-control-daemon", spec.devicePlugin.enabled, "mpsDaemon"),
    ...state("state-dcgm", spec.dcgm.enabled, "dcgm"),
    ...state("state-dcgm-exporter", spec.dcgmExporter.enabled, "exporter"),
    ...state("gpu-feature-discovery", spec.gfd.enabled, "featureDiscovery"),
    ...state("state-mig-manager", spec.migManager.enabled, "migManager"),
    ...state("state-node-status-exporter", spec.nodeStatusExporter.enabled ?? false, "nodeStatusExporter"),
    // Each has switches of its own, so those that exist are taken to be the ones that should.
    ...sandbox.map(([name, set]) => ({ name, workloads: family(set) })),
  ];
}

function claimsNoGpus({ status }: Policy): boolean {
  return ["NoGPUNodes", "NFDLabelsMissing"].includes(status.conditions.Ready?.reason ?? "");
}

/** A ClusterPolicy that leaves the driver to NVIDIADrivers waits for their upgrades. */
function unfinishedUpgrades(view: ReadinessView): Verdict[] {
  return view
    .list(nodeLabels, upgradingNodes)
    .filter(({ metadata }) => metadata.labels[driverOwnerLabel])
    .map((node) => {
      const message = `its driver upgrade is at ${node.metadata.labels[upgradeStateLabel] ?? ""}`;
      const finding = upgradeFailed(node) ? failing("UpgradeFailed", message) : progressing("Upgrading", message);
      return heldNode(view, node, finding);
    });
}
