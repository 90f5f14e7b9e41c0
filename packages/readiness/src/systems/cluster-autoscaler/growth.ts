import type { NodePools } from "../../authoring.js";
import { isPresent } from "./presence.js";

/** Its node groups are in no object. A node that would do shows that one of them makes such nodes, or once did. */
export const growth: NodePools = (_pods, nodes, view) => {
  if (!isPresent(view)) return [];
  return nodes.some(({ suits }) => suits)
    ? [{ fits: "later", text: "cluster-autoscaler can add nodes, unless their group is at its maximum" }]
    : [{ fits: "unknown", text: "cluster-autoscaler may have a node group for it that is now empty" }];
};
