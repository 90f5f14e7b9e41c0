// Who has taken a node out of service, and whether they will bring it back.
import { isRecord } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { cordonTaint, failing, nodeTraits, progressing } from "../../authoring.js";
import type { Finding, NodeTraits } from "../../authoring.js";
import { Node } from "../../kubernetes/kinds.js";

export interface Withdrawal {
  /** `progressing` if the node is expected back, or to be replaced. */
  readonly finding: Finding;
  /** The keys of the taints that withdraw it. */
  readonly taints: readonly string[];
}

const quarantineLabel = "dgxc.nvidia.com/nvsentinel-state";
const quarantineTaints = Node.select({ metadata: { annotations: { quarantineHealthEventAppliedTaints: String } } });

const upgrades = [
  ["nvidia.com/gpu-driver-upgrade-state", "GPU driver"],
  ["nvidia.com/ofed-driver-upgrade-state", "network driver"],
] as const;

const replacementTaints = new Set([
  "cloud.google.com/impending-node-termination",
  "karpenter.sh/disrupted",
  "ToBeDeletedByClusterAutoscaler",
]);

/** Undefined for a node in service, and for one that is cordoned with no mark to say why. */
export function withdrawalOf(name: string, view: View): Withdrawal | undefined {
  const node = view.get(nodeTraits, name);
  if (!node) return undefined;
  const barring = node.spec.taints.flatMap(({ key = "", effect }) => (effect === "PreferNoSchedule" ? [] : key));
  const cordon = node.spec.unschedulable ? [cordonTaint] : [];
  const replacing = barring.filter(
    (key) => replacementTaints.has(key) || key.startsWith("aws-node-termination-handler/"),
  );
  const state = node.metadata.labels[quarantineLabel];
  const applied = state === undefined ? [] : appliedByNvsentinel(name, view);
  const quarantining = [...cordon, ...barring.filter((key) => applied.includes(key))];

  const findings = [
    ...(state !== undefined && quarantining.length > 0 ? [quarantine(state)] : []),
    ...(cordon.length > 0 ? upgradesOf(node) : []),
  ];
  // A node that is being replaced needs nobody, whatever else has failed on it.
  const finding =
    replacing.length > 0
      ? progressing("BeingReplaced", `is about to be removed: it has the taint ${replacing.join(", ")}`)
      : (findings.find((one) => one.state === "failing") ?? findings[0]);
  return finding && { finding, taints: [...quarantining, ...replacing] };
}

function quarantine(state: string): Finding {
  const mark = `${quarantineLabel}=${state}`;
  return state.endsWith("-failed")
    ? failing("QuarantineFailed", `is quarantined, and NVSentinel has given up on it (${mark})`)
    : progressing("Quarantined", `is quarantined by NVSentinel (${mark})`);
}

/** Its taints can have any key, so it lists them in an annotation. */
function appliedByNvsentinel(node: string, view: View): unknown[] {
  const text = view.get(quarantineTaints, node)?.metadata.annotations.quarantineHealthEventAppliedTaints;
  try {
    const taints: unknown = JSON.parse(text ?? "[]");
    return Array.isArray(taints) ? taints.filter(isRecord).map((taint) => taint.Key ?? taint.key) : [];
  } catch {
    return [];
  }
}

function upgradesOf({ metadata: { labels } }: NodeTraits): Finding[] {
  return upgrades.flatMap(([label, driver]) => {
    const state = labels[label] ?? "";
    if (state === "" || state === "upgrade-done") return [];
    return state === "upgrade-failed"
      ? failing("DriverUpgradeFailed", `is cordoned, and the upgrade of its ${driver} has failed (${label}=${state})`)
      : progressing("DriverUpgrading", `is cordoned for an upgrade of its ${driver} (${label}=${state})`);
  });
}

export const withdrawalReads = [quarantineTaints];
