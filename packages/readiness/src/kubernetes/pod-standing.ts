import { byType, controlledBy, rule } from "@muster/predicates";
import type { InputOf, Query, Rule, Tally, View } from "@muster/predicates";
import { replicas } from "../core/serving.js";
import type { Replicas } from "../core/serving.js";
import { asksForGpus, gpuRequestFields } from "./gpu-requests.js";
import { Pod } from "./kinds.js";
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

function isOnGpus({ spec, status }: InputOf<typeof podFields>, view: View): boolean {
  return status.phase !== "Succeeded" && status.phase !== "Failed" && asksForGpus(spec, view);
}

export const podOnGpus: Rule<boolean> = rule(podFields, isOnGpus, { groupOf: String });

/** Nothing says how many such pods there should be, so all that have not ended are wanted. */
export function bareReplicas(...pods: Tally<Standing>[]): Replicas[] {
  const count = (group: Standing): number => pods.reduce((sum, some) => sum + some.count(group), 0);
  return (["gpu", "cpu"] as const)
    .map((on) => replicas(count(`${on} up`), count(`${on} up`) + count(`${on} down`), on === "gpu"))
    .filter(({ desired }) => desired > 0);
}

/** Also if it only controls such pods, as a Spark driver does its executors. */
export const podLeadsToGpus: Rule<boolean> = rule(
  podFields,
  (pod, view) => isOnGpus(pod, view) || view.owned(podOnGpus).count("true") > 0,
  { groupOf: String },
);

const controllingPod = rule(podFields, ({ metadata }, view) => (view.owned(podStanding).size > 0 ? metadata.uid : ""), {
  groupOf: (uid) => String(uid !== ""),
});

/** For each of this object's pods that controls pods in turn, the query for those. */
export function podsOfPods(view: View): Query[] {
  const uids = view.owned(controllingPod).results((group) => group === "true");
  return uids.map((uid) => controlledBy({ metadata: { uid } }));
}

export const podStandingReads = [podFields];
