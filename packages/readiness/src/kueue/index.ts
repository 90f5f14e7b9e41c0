import type { System } from "../core/judge.js";
import { readyByExisting } from "../kubernetes/any-kind.js";
import { gateLink } from "./gate.js";
import { PriorityClass, ResourceFlavor, WorkloadPriorityClass } from "./kinds.js";
import { admissionCheckJudge, clusterQueueJudge, localQueueJudge } from "./queues.js";
import { workloadJudge } from "./workload.js";

export const kueue: System = {
  judges: [
    workloadJudge,
    localQueueJudge,
    clusterQueueJudge,
    admissionCheckJudge,
    ...[ResourceFlavor, WorkloadPriorityClass, PriorityClass].map(readyByExisting),
  ],
  podLinks: [gateLink],
};
