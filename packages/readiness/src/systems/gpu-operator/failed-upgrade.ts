import type { View } from "@muster/predicates";
import { failing, joined, kubectl, latestWarning, quoted, refOf } from "../../authoring.js";
import type { Finding } from "../../authoring.js";
import { upgradeStateLabel } from "./nodes.js";
import type { LabelledNode } from "./nodes.js";

/** For what a node's `upgrade-failed` holds up. The label never says why, and an Event on the Node may. */
export function failedUpgrade(summary: string, node: LabelledNode, view: View): Finding {
  const complaint = latestWarning(view, node, ["GPUDriverUpgrade"]);
  // The operator does not try a drain again by itself.
  const retry = `Mend that, then have the upgrade tried again: set the label ${upgradeStateLabel} of Node ${node.metadata.name} to upgrade-required`;
  return failing("UpgradeFailed", joined(": ", summary, quoted(complaint?.message)), {
    hint: complaint ? { advice: retry } : kubectl("describe", refOf(node)),
  });
}
