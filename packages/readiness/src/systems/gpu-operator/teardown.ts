import { controlledBy } from "@muster/predicates";
import { basicsOf, explainedBy, ifVisible, notReady, refOf, terminating, verdictOn } from "../../authoring.js";
import type { Common, Finding, ReadinessView, Verdict } from "../../authoring.js";
import { DaemonSet, Pod } from "../../kubernetes/kinds.js";

/** A GPUCluster's finalizer stays until the DaemonSets whose pods hold claims have gone, and they stay as long as a pod. */
export function teardown(cluster: Common, view: ReadinessView): Finding {
  function leaving(): Verdict[] {
    return view
      .list(basicsOf(DaemonSet).common, controlledBy(cluster))
      .filter(({ metadata }) => metadata.deletionTimestamp !== undefined)
      .map((set) => {
        const pods = notReady(view.verdicts(Pod, controlledBy(set)).results());
        return verdictOn(refOf(set), explainedBy(terminating(set.metadata), pods), set.metadata.generation);
      });
  }
  return explainedBy(terminating(cluster.metadata), ifVisible(leaving) ?? []);
}
