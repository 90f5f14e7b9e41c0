import { failing, ifVisible, judge, missing, ready, restate, suspended } from "../../authoring.js";
import type { Judge, ReadinessView, Verdict } from "../../authoring.js";
import { ClusterServingRuntime, ServingRuntime } from "./kinds.js";

const runtimeKinds = [ServingRuntime, ClusterServingRuntime];

export const runtimeJudges: Judge[] = runtimeKinds.map((kind) =>
  judge(kind.select({ spec: { disabled: Boolean } }), ({ metadata, spec }) =>
    spec.disabled
      ? suspended("Disabled", "is disabled")
      : ready("Exists", "exists", { since: metadata.creationTimestamp }),
  ),
);

/** The runtime of this name, if it is disabled or absent. One in the namespace hides the cluster's. */
export function unusableRuntime(name: string, namespace: string, view: ReadinessView): Verdict | undefined {
  return ifVisible(() => {
    const runtime = view.verdict(ServingRuntime, name) ?? view.verdict(ClusterServingRuntime, name);
    if (runtime?.reason === "Disabled") {
      const hint = { advice: "Unset spec.disabled in the runtime, or name another in spec.predictor.model.runtime" };
      return restate(runtime, failing("RuntimeDisabled", "is disabled", { hint, fault: name }));
    }
    if (runtime || runtimeKinds.some((kind) => view.coverage(kind).state === "omitted")) return undefined;
    const message = "does not exist, and neither does a ClusterServingRuntime of this name";
    return missing(view, ServingRuntime, name, namespace, { state: "failing", message });
  });
}
