import { explainedBy, ifVisible, kubectl, progressing, refOf, restate, suspended } from "../../authoring.js";
import type { Finding, ReadinessView, StuckPod } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { failedUpgrade } from "./failed-upgrade.js";
import { isUpgrading, nodeLabels, upgradeFailed, upgradeStateLabel } from "./nodes.js";
import type { LabelledNode } from "./nodes.js";
import { operandPodFields, operandPodsOn } from "./operands.js";

/** A node takes one driver pod. When another object takes the driver over, the old pod stays until the node is upgraded. */
export function behindOldDriver(pod: StuckPod, nodeName: string, view: ReadinessView): Finding | undefined {
  if (!pod.schedulerMessage.includes("anti-affinity")) return undefined;
  const node = ifVisible(() => view.get(nodeLabels, nodeName));
  const old = view
    .list(operandPodFields, operandPodsOn(nodeName, "driver"))
    .filter(({ spec }) => spec.nodeName !== undefined)
    .flatMap(({ metadata }) => view.verdict(Pod, metadata.name, metadata.namespace) ?? [])
    .filter(({ group }) => group !== "failed" && group !== "succeeded")
    .map((own) => (own.state === "terminating" ? own : restate(own, whyItStays(nodeName, node, view))));
  if (old.length === 0) return undefined;
  return explainedBy(progressing("WaitingForOldDriver", `waits for the old driver pod to leave ${nodeName}`), old);
}

function whyItStays(nodeName: string, node: LabelledNode | undefined, view: ReadinessView): Finding {
  const summary = `is the old driver on ${nodeName}`;
  if (!node || !isUpgrading(node)) {
    const advice = "Drain the node and delete its old driver pod, or switch on upgradePolicy.autoUpgrade";
    return suspended("OutdatedPods", `${summary}, and no automatic upgrade is under way`, { hint: { advice } });
  }
  const message = `${summary}, whose upgrade is at ${node.metadata.labels[upgradeStateLabel] ?? ""}`;
  if (upgradeFailed(node)) return failedUpgrade(message, node, view);
  return progressing("Upgrading", message, { hint: kubectl("describe", refOf(node)) });
}
