// Whether a node is in service with all its GPUs: for its own verdict, and for the pods that find no node.
import { cordonTaint, failing, joined, nodeTraits, ready, refOf, usesGpus, verdictOn } from "../../authoring.js";
import type { Amounts, Finding, NodeRepairs, NodeSignal, ReadinessView, Repair } from "../../authoring.js";
import { reportedFaults } from "./conditions.js";
import { gpusOfLayout, migChangeOf } from "./mig.js";
import { whyNoGpus } from "./plugin.js";
import {
  advertisesGpus,
  doesWithoutPlugin,
  gpusOnceServed,
  hasGpus,
  shortfallOf,
  shortResources,
  supplyFields,
} from "./supply.js";
import type { Supply } from "./supply.js";
import { withdrawalOf } from "./withdrawal.js";
import type { Withdrawal } from "./withdrawal.js";

/** One signal, since a node that is being worked on is expected to lack GPUs. */
export const outOfService: NodeSignal = {
  find({ metadata: { name } }, view) {
    const node = view.get(supplyFields, name);
    if (!node) return undefined;
    const found = withdrawalOf(name, view)?.finding ?? migChangeOf(node, view) ?? shortfallOf(node, view);
    if (found || !isUnserved(node, view)) return found;
    return ready("NoGpus", "advertises no GPUs", { warnings: [`Node/${name} has GPUs and advertises none`] });
  },
  concerns: usesGpus,
};

function isUnserved(node: Supply, view: ReadinessView): boolean {
  return hasGpus(node) && !advertisesGpus(node) && !doesWithoutPlugin(node, view);
}

export const repairsOfService: NodeRepairs = ({ metadata: { name } }, view) => {
  const node = view.get(supplyFields, name);
  if (!node) return [];
  const mig = migChangeOf(node, view);
  const lost = isUnserved(node, view) ? gpusOnceServed(node) : shortResources(node);
  const repair = (finding: Finding, restores: Amounts, lifts?: readonly string[]): Repair => {
    const message = joined("; ", finding.message, ...reportedFaults(name, view));
    const cause = verdictOn(refOf(node), { ...finding, message });
    return { cause, returns: finding.state === "progressing", restores, lifts };
  };

  // Whoever withdrew the node has stopped its plugin or knows of its fault, so that is the one cause.
  const withdrawal = withdrawalOf(name, view) ?? bareCordon(name, view);
  if (withdrawal) {
    const { finding, taints } = withdrawal;
    const also = mig ?? (finding.reason === "DriverUpgrading" ? undefined : shortfallOf(node, view));
    const message = joined("; ", finding.message, also?.message);
    return [repair({ ...finding, message, logOf: also?.logOf }, { ...lost, ...(mig && gpusOfLayout(node)) }, taints)];
  }
  if (mig && !advertisesGpus(node)) return [repair(mig, gpusOfLayout(node))];
  if (!advertisesGpus(node)) {
    const cause = whyNoGpus(node, view);
    if (!cause) return [];
    const restores = gpusOnceServed(node);
    return [{ ...(cause.ref.kind === node.kind ? repair(cause, restores) : { cause, restores }), returns: false }];
  }
  const shortfall = shortfallOf(node, view);
  return [...(mig ? [repair(mig, gpusOfLayout(node))] : []), ...(shortfall ? [repair(shortfall, lost)] : [])];
};

function bareCordon(name: string, view: ReadinessView): Withdrawal | undefined {
  if (!view.get(nodeTraits, name)?.spec.unschedulable) return undefined;
  return {
    finding: failing("Cordoned", "is cordoned, with no mark to say that it will return"),
    taints: [cordonTaint],
  };
}
