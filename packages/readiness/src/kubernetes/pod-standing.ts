import { byType, defineIndex, rule } from "@muster/predicates";
import type { Rule, Tally, View } from "@muster/predicates";
import { replicas } from "../core/serving.js";
import type { Replicas } from "../core/serving.js";
import { asksForGpus, gpuRequestFields } from "./gpu-requests.js";
import { Node, Pod } from "./kinds.js";
import { isOnLostNode } from "./node.js";

type Standing = `${"gpu" | "cpu"} ${"up" | "down"}` | "ended";

const podFields = Pod.select({
  metadata: { deletionTimestamp: String },
  spec: { ...gpuRequestFields, nodeName: String },
  status: { phase: String, conditions: byType({ Ready: { status: String } }) },
});

/** For counting pods that no workload's template describes. */
export const podStanding: Rule<Standing> = rule(
  podFields,
  (pod, view): Standing => {
    const { metadata, spec, status } = pod;
    if (metadata.deletionTimestamp !== undefined || ["Succeeded", "Failed"].includes(status.phase ?? ""))
      return "ended";
    const isUp = status.conditions.Ready?.status === "True" && !isOnLostNode(pod, view);
    return `${asksForGpus(spec, view) ? "gpu" : "cpu"} ${isUp ? "up" : "down"}`;
  },
  { groupOf: (standing) => standing },
);

export const podOnGpus: Rule<boolean> = rule(
  podFields,
  ({ spec, status }, view) => status.phase !== "Succeeded" && status.phase !== "Failed" && asksForGpus(spec, view),
  { groupOf: String },
);

/** Nothing says how many such pods there should be, so all that have not ended are wanted. */
export function bareReplicas(pods: Tally<Standing>): Replicas[] {
  return (["gpu", "cpu"] as const)
    .map((on) => replicas(pods.count(`${on} up`), pods.count(`${on} up`) + pods.count(`${on} down`), on === "gpu"))
    .filter(({ desired }) => desired > 0);
}

/** Controllers that are never a row. A static pod's mirror is controlled by its Node, and a Spark executor by a pod. */
const neverListed = new Set([Node.kind, Pod.kind, "ConfigMap", "Secret"]);

const uncontrolled = defineIndex(
  Pod.select({ metadata: { ownerReferences: [{ kind: String, controller: Boolean }] } }),
  ({ metadata }) =>
    metadata.ownerReferences.some(({ kind = "", controller }) => controller && !neverListed.has(kind)) ? [] : [""],
)("");

/** The GPU pods that no workload controls, and that are therefore under no top-level object. */
export function bareGpuPods(view: View): { readonly ready: number; readonly total: number } {
  const pods = view.tally(podStanding, uncontrolled);
  return { ready: pods.count("gpu up"), total: pods.count("gpu up") + pods.count("gpu down") };
}

export const podStandingReads = [podFields, uncontrolled];
