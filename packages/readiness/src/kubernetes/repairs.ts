import { ifVisible } from "../core/evidence.js";
import type { Repair } from "../core/hooks.js";
import { probe } from "../core/judge.js";
import type { Probe } from "../core/judge.js";
import { isReady } from "../core/verdict.js";
import { notReadyTaints } from "./candidates.js";
import { Node } from "./kinds.js";
import { lostNode } from "./node.js";

/** All that the systems find to mend on a node. It is silent on a healthy one. */
export const repairsOf: Probe<readonly Repair[]> = probe(Node.select({}), (node, view) => {
  const found = view.hooks.nodeRepairs.flatMap((repairsOn) => ifVisible(() => repairsOn(node, view)) ?? []);
  const lost = lostNode(view, node.metadata.name);
  // Whatever else is wrong cannot be mended, or even believed, until the kubelet is back.
  const repairs = lost
    ? [{ lifts: notReadyTaints }, ...found].map((repair) => ({ ...repair, cause: lost, returns: false }))
    : found.filter(({ cause }) => !isReady(cause));
  return repairs.length > 0 ? repairs : undefined;
});

export const repairsReads = [repairsOf];
