import { countAt, fieldAt, rolloutRoom, textAt } from "../../authoring.js";
import type { ManifestReader } from "../../authoring.js";
import { exclusiveTopologyAnnotation, LeaderWorkerSet } from "./kinds.js";

export const setManifests: ManifestReader = {
  kind: LeaderWorkerSet,
  demand(set) {
    const replicas = countAt(set, "spec", "replicas") ?? 1;
    const size = countAt(set, "spec", "leaderWorkerTemplate", "size") ?? 1;
    const worker = fieldAt(set, "spec", "leaderWorkerTemplate", "workerTemplate");
    const leader = fieldAt(set, "spec", "leaderWorkerTemplate", "leaderTemplate") ?? worker;
    const strategy = fieldAt(set, "spec", "rolloutStrategy", "rollingUpdateConfiguration");
    const key = textAt(set, "metadata", "annotations", exclusiveTopologyAnnotation);
    return {
      components: [
        {
          name: "",
          replicas,
          podSets: [
            { role: "leader", count: 1, template: leader },
            { role: "worker", count: Math.max(0, size - 1), template: worker },
          ],
          rollout: rolloutRoom(strategy, replicas, { maxSurge: 0, maxUnavailable: 1 }),
          topology: key === undefined ? undefined : { key, exclusive: true },
        },
      ],
    };
  },
};
