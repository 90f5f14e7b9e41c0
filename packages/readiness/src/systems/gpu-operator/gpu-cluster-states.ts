import { optional } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import { DaemonSet, Deployment } from "../../kubernetes/kinds.js";
import { GPUCluster } from "./kinds.js";
import { operands } from "./operands.js";
import type { Role } from "./operands.js";
import { daemonSetsOf, deploymentsOf, isInPlace, named, statesNotReady } from "./workloads.js";
import type { OperandState, Workload } from "./workloads.js";

/** The fields that decide which of a GPUCluster's states are enabled. */
export const gpuClusterSwitches = GPUCluster.select({
  spec: {
    draDriver: { computeDomains: optional({ enabled: Boolean }) },
    dcgm: { enabled: Boolean },
    dcgmExporter: optional({ enabled: Boolean }),
  },
});

const controllerName = "nvidia-dra-driver-controller";

/** The names of the workloads that those fields can switch off. */
export const optionalWorkloads: readonly string[] = [controllerName, operands.draDcgm.name, operands.draExporter.name];

export interface GpuClusterState extends OperandState {
  readonly enabled: boolean;
  /** Its workloads exist and their counters are complete. A disabled state has none, and blocks nothing. */
  readonly ready: boolean;
}

/** All four states, in the operator's order. Reads counters only: no pods, no nodes and no verdicts. */
export function gpuClusterStates(cluster: InputOf<typeof gpuClusterSwitches>, view: View): GpuClusterState[] {
  const { draDriver, dcgm, dcgmExporter } = cluster.spec;
  const sets = daemonSetsOf(cluster, view);
  const controller = isOn(draDriver.computeDomains)
    ? [named(deploymentsOf(cluster, view), Deployment, controllerName)]
    : [];

  function state(name: string, enabled: boolean, role: Role, ...more: readonly Workload[]): GpuClusterState {
    const workloads = enabled ? [{ ...named(sets, DaemonSet, operands[role].name), role }, ...more] : [];
    return { name, enabled, workloads, ready: workloads.every(isInPlace) };
  }

  return [
    state("state-dra-driver", true, "draPlugin", ...controller),
    state("state-dcgm", dcgm.enabled === true, "draDcgm"),
    state("state-dcgm-exporter", isOn(dcgmExporter), "draExporter"),
    state("state-dra-validation", true, "draValidator"),
  ];
}

/** The CRD's default of `true` applies only inside a block that is there. */
function isOn(block: { readonly enabled: boolean | undefined } | undefined): boolean {
  return block !== undefined && block.enabled !== false;
}

/** The message of a GPUCluster's `OperandNotReady` condition. */
export function waitingForOperands(stateNames: readonly string[]): string {
  return `Waiting for operand pods to be ready; ${statesNotReady(stateNames)}`;
}

export const gpuClusterStatesReads = [gpuClusterSwitches];
