import type { InputOf, Selected, View } from "@muster/predicates";
import { DaemonSet } from "../../kubernetes/kinds.js";
import { driverImages, imageOf, imageSpec, moduleImageOf, operandSpec } from "./applied-spec.js";
import { ClusterPolicy } from "./kinds.js";
import { hasGpuNodes } from "./nodes.js";
import { operands } from "./operands.js";
import type { Role } from "./operands.js";
import { statusFields } from "./status.js";
import { daemonSetsOf, named } from "./workloads.js";
import type { OperandState, WantedImage, Workload } from "./workloads.js";

export const policyFields = ClusterPolicy.select({
  spec: {
    driver: { ...operandSpec, useNvidiaDriverCRD: Boolean, manager: imageSpec },
    gds: operandSpec,
    gdrcopy: operandSpec,
    toolkit: operandSpec,
    validator: imageSpec,
    devicePlugin: operandSpec,
    dcgm: operandSpec,
    dcgmExporter: operandSpec,
    gfd: operandSpec,
    migManager: operandSpec,
    nodeStatusExporter: operandSpec,
    sandboxWorkloads: { enabled: Boolean, mode: String },
    vgpuManager: operandSpec,
    vgpuDeviceManager: operandSpec,
    vfioManager: operandSpec,
    sandboxDevicePlugin: operandSpec,
    kataSandboxDevicePlugin: operandSpec,
    kataManager: operandSpec,
    ccManager: operandSpec,
  },
  status: statusFields,
});
type Policy = InputOf<typeof policyFields>;
type OperandSpec = Selected<typeof operandSpec>;

/** What a ClusterPolicy asks of one state. */
interface StateSpec {
  readonly name: string;
  readonly daemonSet: string;
  readonly role?: Role;
  readonly enabled: boolean;
  readonly images: readonly WantedImage[];
  /** Not every release creates it, so it counts only if it exists. */
  readonly optional?: true;
  /** It gets a DaemonSet per kernel or OS version, each with its own suffix. */
  readonly perOs?: true;
}

/** The enabled states, and the DaemonSets that are left of the others. */
export function policyStates(policy: Policy, view: View): { states: OperandState[]; disabled: Workload[] } {
  const sets = daemonSetsOf(policy, view);
  const setsOf = ({ daemonSet, perOs }: StateSpec): Workload[] =>
    sets.filter(({ name }) => name === daemonSet || (perOs && name.startsWith(`${daemonSet}-`)));
  // Without GPU nodes the operator neither creates nor updates DaemonSets.
  const applied = hasGpuNodes(view) ?? !claimsNoGpus(policy);
  const all = [...containerStates(policy), ...sandboxStates(policy)];

  const states = all
    .filter(({ enabled }) => enabled)
    .map((state) => {
      const { name, daemonSet, role, images, optional } = state;
      const found = setsOf(state);
      const workloads = found.length === 0 && applied && !optional ? [named([], DaemonSet, daemonSet)] : found;
      return { name, workloads: workloads.map((workload) => ({ ...workload, role })), images: applied ? images : [] };
    });
  return { states, disabled: all.filter(({ enabled }) => !enabled).flatMap(setsOf) };
}

function claimsNoGpus({ status }: Policy): boolean {
  return ["NoGPUNodes", "NFDLabelsMissing"].includes(status.conditions.Ready?.reason ?? "");
}

/** In the order of the operator's message, which is not that of their dependencies. */
function containerStates({ spec }: Policy): StateSpec[] {
  function state(name: string, role: Role, block: OperandSpec, byDefault = true): StateSpec {
    return { name, role, daemonSet: operands[role].name, enabled: block.enabled ?? byDefault, images: imageOf(block) };
  }

  const { driver } = spec;
  return [
    {
      ...state("state-driver", "driver", driver.useNvidiaDriverCRD ? { ...driver, enabled: false } : driver),
      images: driverImages(driver, spec.gds, spec.gdrcopy),
      perOs: true,
    },
    state("state-container-toolkit", "toolkit", spec.toolkit),
    state("state-operator-validation", "validator", { ...spec.validator, enabled: true }),
    state("state-device-plugin", "devicePlugin", spec.devicePlugin),
    { ...state("state-mps-control-daemon", "mpsDaemon", spec.devicePlugin), optional: true },
    state("state-dcgm", "dcgm", spec.dcgm),
    state("state-dcgm-exporter", "exporter", spec.dcgmExporter),
    state("gpu-feature-discovery", "featureDiscovery", spec.gfd),
    state("state-mig-manager", "migManager", spec.migManager),
    state("state-node-status-exporter", "nodeStatusExporter", spec.nodeStatusExporter, false),
  ];
}

function sandboxStates({ spec }: Policy): StateSpec[] {
  function state(name: string, daemonSet: string, block: OperandSpec, applies = true): StateSpec {
    const enabled = spec.sandboxWorkloads.enabled === true && block.enabled === true && applies;
    return { name, daemonSet, enabled, images: imageOf(block) };
  }

  // Releases before 26.3 have no modes.
  const { mode } = spec.sandboxWorkloads;
  return [
    {
      ...state(
        "state-vgpu-manager",
        "nvidia-vgpu-manager-daemonset",
        spec.vgpuManager,
        !spec.driver.useNvidiaDriverCRD,
      ),
      images: moduleImageOf(spec.vgpuManager),
      perOs: true,
    },
    state("state-vgpu-device-manager", "nvidia-vgpu-device-manager", spec.vgpuDeviceManager),
    state("state-sandbox-validation", "nvidia-sandbox-validator", { ...spec.validator, enabled: true }),
    state("state-vfio-manager", "nvidia-vfio-manager", spec.vfioManager),
    state(
      "state-sandbox-device-plugin",
      "nvidia-sandbox-device-plugin-daemonset",
      spec.sandboxDevicePlugin,
      mode !== "kata",
    ),
    state(
      "state-kata-device-plugin",
      "nvidia-kata-sandbox-device-plugin-daemonset",
      spec.kataSandboxDevicePlugin,
      mode === "kata",
    ),
    { ...state("state-kata-manager", "nvidia-kata-manager", spec.kataManager), optional: true },
    state("state-cc-manager", "nvidia-cc-manager", spec.ccManager, mode !== "kubevirt"),
  ];
}
