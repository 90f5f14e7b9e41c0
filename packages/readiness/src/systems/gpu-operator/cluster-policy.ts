import { failing, joined, judge, progressing } from "../../authoring.js";
import type { Finding, Judged, ReadinessView, Verdict } from "../../authoring.js";
import { policyFields, policyStates } from "./cluster-policy-states.js";
import { failedUpgrade } from "./failed-upgrade.js";
import { heldNode } from "./node-stack.js";
import { driverOwnerLabel, nodeLabels, upgradeFailed, upgradeStateLabel, upgradingNodes } from "./nodes.js";
import { byStates } from "./owner.js";
import { activePolicy, anyGpuCluster, conflictWith } from "./rivals.js";
import { withClaim } from "./status.js";
import { statesNotReady } from "./workloads.js";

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
  const { status } = policy;
  return byStates(
    { status, ...policyStates(policy, view), reason: "OperandNotReady", waiting, others: upgrades },
    view,
  );
}

/** A ClusterPolicy that leaves the driver to NVIDIADrivers waits for their upgrades. */
function unfinishedUpgrades(view: ReadinessView): Verdict[] {
  return view
    .list(nodeLabels, upgradingNodes)
    .filter(({ metadata }) => metadata.labels[driverOwnerLabel])
    .map((node) => {
      const message = `its driver upgrade is at ${node.metadata.labels[upgradeStateLabel] ?? ""}`;
      const finding = upgradeFailed(node) ? failedUpgrade(message, node, view) : progressing("Upgrading", message);
      return heldNode(view, node, finding);
    });
}
