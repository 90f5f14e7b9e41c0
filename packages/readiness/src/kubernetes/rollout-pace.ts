// Whether a rollout may remove an old pod to make room for a new one.
import { controlledBy, counter } from "@muster/predicates";
import type { Identity, View } from "@muster/predicates";
import type { RolloutPace } from "../rollouts/source.js";
import { revisionKey } from "./deployment-revisions.js";
import { Deployment, ReplicaSet } from "./kinds.js";

const paceFields = Deployment.select({
  spec: {
    replicas: Number,
    paused: Boolean,
    strategy: { type: String, rollingUpdate: { maxUnavailable: true, maxSurge: true } },
  },
  status: { availableReplicas: counter },
});

const setFields = ReplicaSet.select({
  metadata: { annotations: { [revisionKey]: String }, labels: { "pod-template-hash": String } },
});

/** A `maxUnavailable` as a number of replicas, and in words. */
export function unavailableAllowed(value: number | string, replicas: number): { count: number; setting: string } {
  if (typeof value !== "string" || !value.endsWith("%")) {
    return { count: Number(value) || 0, setting: `maxUnavailable is ${value}` };
  }
  const count = Math.floor((Number.parseFloat(value) * replicas) / 100) || 0;
  return { count, setting: `maxUnavailable is ${value} of ${replicas}, which rounds down to ${count}` };
}

export function deploymentPace(workload: Identity, view: View): RolloutPace | undefined {
  const deployment = view.get(paceFields, workload.metadata.name, workload.metadata.namespace);
  if (!deployment) return undefined;
  const revision = newestRevision(workload, view);
  const { replicas = 1, paused, strategy } = deployment.spec;
  if (paused) return { revision, mayRemove: false, setting: "the rollout is paused", advice: "Resume the rollout" };

  const advice = "Raise maxUnavailable, use the strategy Recreate, or add room for one more pod";
  if (strategy.type === "Recreate") return { revision, mayRemove: true, setting: "its strategy is Recreate", advice };
  const { maxUnavailable = "25%", maxSurge = "25%" } = strategy.rollingUpdate;
  const { count, setting } = unavailableAllowed(maxUnavailable, replicas);
  // If it may neither add nor remove a pod, the controller removes one.
  const allowed = count === 0 && Number.parseFloat(String(maxSurge)) === 0 ? 1 : count;
  return { revision, mayRemove: deployment.status.availableReplicas > replicas - allowed, setting, advice };
}

function newestRevision(deployment: Identity, view: View): string | undefined {
  const [newest] = view
    .list(setFields, controlledBy(deployment))
    .map(({ metadata }) => ({ number: Number(metadata.annotations[revisionKey]), labels: metadata.labels }))
    .filter(({ number }) => number > 0)
    .sort((a, b) => b.number - a.number);
  return newest?.labels["pod-template-hash"];
}

export const rolloutPaceReads = [paceFields, setFields];
