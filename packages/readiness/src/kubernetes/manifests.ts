import { countAt, rolloutRoom } from "../preflight/demand.js";
import type { Component, Demand, ManifestReader } from "../preflight/demand.js";
import { fieldAt, textAt } from "../rollouts/source.js";
import { Deployment, Job, StatefulSet } from "./kinds.js";

function ofTemplate(manifest: unknown, count: number, component: Omit<Component, "name" | "podSets">): Demand {
  const podSets = [{ role: "", count, template: fieldAt(manifest, "spec", "template") }];
  return { components: [{ name: "", podSets, ...component }] };
}

export const workloadManifests: readonly ManifestReader[] = [
  {
    kind: Deployment,
    demand(deployment) {
      const replicas = countAt(deployment, "spec", "replicas") ?? 1;
      const strategy = fieldAt(deployment, "spec", "strategy");
      const room = rolloutRoom(fieldAt(strategy, "rollingUpdate"), replicas, {
        maxSurge: "25%",
        maxUnavailable: "25%",
      });
      return ofTemplate(deployment, 1, {
        replicas,
        rollout: textAt(strategy, "type") === "Recreate" ? undefined : room,
      });
    },
  },
  {
    kind: StatefulSet,
    demand: (set) =>
      ofTemplate(set, 1, {
        replicas: countAt(set, "spec", "replicas") ?? 1,
        rollout: { maxSurge: 0, maxUnavailable: 1 },
      }),
  },
  {
    kind: Job,
    demand(job) {
      const pods = Math.min(countAt(job, "spec", "parallelism") ?? 1, countAt(job, "spec", "completions") ?? Infinity);
      // Indexed pods are as a rule the ranks of one program. Others can take turns.
      return textAt(job, "spec", "completionMode") === "Indexed"
        ? ofTemplate(job, pods, { replicas: 1 })
        : ofTemplate(job, 1, { replicas: pods, minReplicas: 1 });
    },
  },
];
