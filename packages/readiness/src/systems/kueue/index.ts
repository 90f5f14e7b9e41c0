import { defineSystem, linkOrder, readyByExisting } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { gateLink } from "./gate.js";
import { PriorityClass, ResourceFlavor, WorkloadPriorityClass } from "./kinds.js";
import { membershipReads } from "./membership.js";
import { workloadLink } from "./owner-link.js";
import { admissionCheckJudge, clusterQueueJudge, localQueueJudge } from "./queues.js";
import { quotaReads } from "./quota.js";
import { unadmittedPods, unadmittedReads } from "./unadmitted.js";
import { workloadJudge, workloadReads } from "./workload.js";

export const kueue: System = defineSystem({
  name: "kueue",
  judges: [
    workloadJudge,
    localQueueJudge,
    clusterQueueJudge,
    admissionCheckJudge,
    ...[ResourceFlavor, WorkloadPriorityClass, PriorityClass].map(readyByExisting),
  ],
  podLinks: [{ order: linkOrder.admission, link: gateLink }],
  ownerLinks: [workloadLink],
  podWarnings: [unadmittedPods],
  reads: [membershipReads, quotaReads, unadmittedReads, workloadReads],
});
