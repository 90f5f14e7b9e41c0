import { counter } from "@muster/predicates";
import { progressing, ready, unobserved } from "../core/findings.js";
import { judge } from "../core/judge.js";
import { joined } from "../core/text.js";
import { DaemonSet } from "./kinds.js";
import { explainedByPods, podWarnings } from "./owned-pods.js";
import { outdatedPods } from "./stateful-set.js";

export const daemonSetJudge = judge(
  DaemonSet.select({
    spec: { updateStrategy: { type: String } },
    status: {
      observedGeneration: Number,
      desiredNumberScheduled: counter,
      currentNumberScheduled: counter,
      updatedNumberScheduled: counter,
      numberAvailable: counter,
    },
  }),
  (set, view) => {
    const behind = unobserved(set);
    if (behind) return behind;
    const {
      desiredNumberScheduled: want,
      currentNumberScheduled,
      updatedNumberScheduled,
      numberAvailable,
    } = set.status;
    const available = `${numberAvailable} of ${want} pods available`;
    if (numberAvailable < want) {
      return explainedByPods(progressing("PodsUnavailable", available), set, view, currentNumberScheduled < want);
    }
    if (set.spec.updateStrategy.type !== "OnDelete" && updatedNumberScheduled < want) {
      return explainedByPods(
        progressing("RollingOut", `${updatedNumberScheduled} of ${want} pods updated`),
        set,
        view,
        false,
      );
    }
    if (want === 0) return ready("NoMatchingNodes", "matches no node");
    return ready("Available", joined("; ", available, outdatedPods(want - updatedNumberScheduled)), {
      warnings: podWarnings(view),
    });
  },
);
