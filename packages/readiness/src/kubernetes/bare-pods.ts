// The GPU pods that no workload controls, and that are therefore under no top-level object.
import { defineIndex, kindId, rule } from "@muster/predicates";
import type { View } from "@muster/predicates";
import { basicsOf, controllerOf } from "../core/judge.js";
import type { Common } from "../core/judge.js";
import { Node, Pod } from "./kinds.js";
import { podStanding } from "./pod-standing.js";

/** Controllers that are never a row. A static pod's mirror is controlled by its Node. */
const neverListed = new Set([Node.kind, "ConfigMap", "Secret"]);

const byController = defineIndex(
  Pod.select({ metadata: { ownerReferences: [{ kind: String, controller: Boolean }] } }),
  ({ metadata }) => {
    const { kind } = metadata.ownerReferences.find(({ controller }) => controller) ?? {};
    if (kind === Pod.kind) return ["pod"];
    return kind === undefined || neverListed.has(kind) ? ["none"] : [];
  },
);
const [uncontrolled, controlledByPods] = [byController("none"), byController("pod")];

const { common } = basicsOf(Pod);

const standingIfBare = rule(
  common,
  (pod, view) => (isBelowListedPod(pod, view) ? undefined : view.result(podStanding, pod.metadata.name)),
  { groupOf: String },
);

/** An owner of a kind that no system knows is a row for the pods of its pods too. */
function isBelowListedPod(pod: Common, view: View): boolean {
  const controller = controllerOf(pod);
  const parent = view.get(common, controller?.name);
  if (!parent || parent.metadata.uid !== controller?.uid) return false;
  const { apiVersion = "", kind = "" } = controllerOf(parent) ?? {};
  return view.ownerKinds().some(({ id }) => id === kindId({ apiVersion, kind }));
}

export function bareGpuPods(view: View): { readonly ready: number; readonly total: number } {
  const tallies = [view.tally(podStanding, uncontrolled), view.tally(standingIfBare, controlledByPods)];
  const count = (group: string): number => tallies.reduce((sum, tally) => sum + tally.count(group), 0);
  return { ready: count("gpu up"), total: count("gpu up") + count("gpu down") };
}

export const barePodsReads = [uncontrolled];
