import { defineIndex, rule } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { ifVisible } from "../../authoring.js";
import { Event, Node } from "../../kubernetes/kinds.js";
import { refused, triggered } from "./words.js";

const reasons = new Set<string | undefined>([...triggered.reasons, ...refused.reasons]);
const taints = new Set<string | undefined>(["ToBeDeletedByClusterAutoscaler", "DeletionCandidateOfClusterAutoscaler"]);

const itsEvents = defineIndex(Event.select({ reason: String }), ({ reason }) => (reasons.has(reason) ? [""] : []))("");
const itsNodes = defineIndex(Node.select({ spec: { taints: [{ key: String }] } }), ({ spec }) =>
  spec.taints.some(({ key }) => taints.has(key)) ? [""] : [],
)("");

const anyEvent = rule(Event.select({}), () => true);
const anyNode = rule(Node.select({}), () => true);

export function isPresent(view: View): boolean {
  return view.tally(anyNode, itsNodes).size > 0 || (ifVisible(() => view.tally(anyEvent, itsEvents).size) ?? 0) > 0;
}

export const presenceReads = [itsEvents, itsNodes, anyEvent, anyNode];
