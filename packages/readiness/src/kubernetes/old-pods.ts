import { byType, rule } from "@muster/predicates";
import type { Rule, View } from "@muster/predicates";
import { Pod } from "./kinds.js";
import { isOnLostNode } from "./node.js";

/** Groups the pods that serve by the revision in this label. All others are in the group "". */
export function revisionsBy(label: string): Rule<string> {
  const fields = Pod.select({
    metadata: { deletionTimestamp: String, labels: { [label]: String } },
    spec: { nodeName: String },
    status: { conditions: byType({ Ready: { status: String } }) },
  });
  return rule(
    fields,
    (pod, view) => {
      const isUp = pod.status.conditions.Ready?.status === "True" && pod.metadata.deletionTimestamp === undefined;
      return isUp && !isOnLostNode(pod, view) ? (pod.metadata.labels[label] ?? "") : "";
    },
    { groupOf: (revision) => revision },
  );
}

/** How many of the pods that this object controls serve another revision than the current one. */
export function oldPods(view: View, revisions: Rule<string>, current: string | undefined): number {
  if (!current) return 0;
  const tally = view.owned(revisions);
  return tally.size - tally.count("") - tally.count(current);
}
