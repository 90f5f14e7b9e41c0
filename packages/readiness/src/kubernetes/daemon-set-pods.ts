import { counter, rule } from "@muster/predicates";
import { latestWarning } from "./events.js";
import { DaemonSet } from "./kinds.js";
import { anyPod } from "./owned-pods.js";

/** What a DaemonSet's own status says about pods that are not there. */
export const daemonSetPods = rule(
  DaemonSet.select({
    metadata: { generation: Number },
    status: { desiredNumberScheduled: counter, currentNumberScheduled: counter },
  }),
  (set, view) => {
    const { desiredNumberScheduled, currentNumberScheduled } = set.status;
    const lacksPods = currentNumberScheduled < desiredNumberScheduled;
    return {
      generation: set.metadata.generation,
      lacksPods,
      refusal: lacksPods ? latestWarning(view, set, ["FailedCreate"])?.message : undefined,
      /** It has pods, and the input holds none of them: a dump of other namespaces, say. */
      podsLeftOut: currentNumberScheduled > 0 && view.owned(anyPod).size === 0,
    };
  },
);

export const daemonSetPodsReads = [daemonSetPods];
