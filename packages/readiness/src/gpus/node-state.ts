import { byType } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { Node } from "../kubernetes/kinds.js";

export const nodeReadiness = Node.select({ status: { conditions: byType({ Ready: { status: String } }) } });

/** A node that says nothing, as in a hand-written file, counts as ready. */
export function isNodeReady(name: string, view: View): boolean {
  return (view.get(nodeReadiness, name)?.status.conditions.Ready?.status ?? "True") === "True";
}
