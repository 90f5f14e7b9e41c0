import { counter } from "@muster/predicates";
import { progressing, ready, unobserved } from "../core/findings.js";
import { judge } from "../core/judge.js";
import type { Judged, ReadinessView } from "../core/judge.js";
import { replicas } from "../core/serving.js";
import type { Replicas } from "../core/serving.js";
import { joined } from "../core/text.js";
import type { Finding } from "../core/verdict.js";
import { templateFields, templateOnGpus } from "./gpu-requests.js";
import { DaemonSet } from "./kinds.js";
import { explainedByPods, overruledByPods, servingPods } from "./owned-pods.js";
import { outdatedPods } from "./stateful-set.js";

const daemonSetFields = DaemonSet.select({
  spec: { updateStrategy: { type: String } },
  status: {
    observedGeneration: Number,
    desiredNumberScheduled: counter,
    currentNumberScheduled: counter,
    updatedNumberScheduled: counter,
    numberAvailable: counter,
  },
});

export const daemonSetJudge = judge(
  daemonSetFields,
  (set, view) => {
    const { desiredNumberScheduled, currentNumberScheduled: existing, numberAvailable } = set.status;
    const serving = replicas(servingPods(view, { existing, ready: numberAvailable }), desiredNumberScheduled, false);
    return { ...(unobserved(set) ?? byPods(set, serving, view)), serving };
  },
  { onGpus: templateOnGpus(DaemonSet.select(templateFields)), judgesPods: true },
);

function byPods(set: Judged<typeof daemonSetFields>, serving: Replicas, view: ReadinessView): Finding {
  const { desiredNumberScheduled: want, currentNumberScheduled, updatedNumberScheduled, numberAvailable } = set.status;
  const available = `${numberAvailable} of ${want} pods available`;
  if (numberAvailable < want) {
    return explainedByPods(progressing("PodsUnavailable", available), set, view, currentNumberScheduled < want);
  }
  if (set.spec.updateStrategy.type !== "OnDelete" && updatedNumberScheduled < want) {
    const updated = `${updatedNumberScheduled} of ${want} pods updated`;
    return explainedByPods(progressing("RollingOut", updated), set, view, false);
  }
  if (want === 0) return ready("NoMatchingNodes", "matches no node");
  return (
    overruledByPods(serving, view) ??
    ready("Available", joined("; ", available, outdatedPods(want - updatedNumberScheduled)))
  );
}
