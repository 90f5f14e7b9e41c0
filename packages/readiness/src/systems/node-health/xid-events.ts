import { compareTimes, gatherWarnings, latestWarningsByUid, usesGpus } from "../../authoring.js";
import type { PodLink } from "../../authoring.js";
import { Node } from "../../kubernetes/kinds.js";

const nodeIdentity = Node.select({});

/** Those of the EKS agent and of GKE. */
const reasons = ["AcceleratedHardwareReady", "XIDError"];

/** An Event never blames a node. It may still tell what a crash did to the GPU, or the GPU to it. */
export const xidBesideCrash: PodLink = (pod, view) => {
  const node = pod.stage === "crashing" && usesGpus(pod, view) && view.get(nodeIdentity, pod.nodeName);
  if (!node) return undefined;
  // Some agents give the node's name as its uid.
  const [latest] = [...latestWarningsByUid(view, node, reasons).values()].sort((a, b) => compareTimes(b.at, a.at));
  if (!latest) return undefined;
  const warnings = [`Node/${node.metadata.name} has the Event ${latest.reason}: ${latest.message}`];
  return { ...pod.finding, warnings: gatherWarnings([pod.finding, { warnings }]) };
};

export const xidEventsReads = [nodeIdentity];
