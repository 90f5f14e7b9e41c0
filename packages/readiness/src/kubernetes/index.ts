import type { System } from "../core/judge.js";
import { daemonSetJudge } from "./daemon-set.js";
import { deploymentJudge, replicaSetJudge } from "./deployment.js";
import { jobJudge } from "./job.js";
import { Event, ResourceClaim, ResourceClaimTemplate } from "./kinds.js";
import { nodeJudge } from "./node.js";
import { podJudge } from "./pod.js";
import { statefulSetJudge } from "./stateful-set.js";
import { volumeClaimJudge, volumeLink } from "./volumes.js";

export const kubernetes: System = {
  judges: [
    podJudge,
    nodeJudge,
    deploymentJudge,
    replicaSetJudge,
    statefulSetJudge,
    daemonSetJudge,
    jobJudge,
    volumeClaimJudge,
  ],
  reads: [Event, ResourceClaim, ResourceClaimTemplate],
  podLinks: [volumeLink],
};
