import { defineSystem, linkOrder, readyByExisting } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { gateLink } from "./gate.js";
import { heldQuotaReads } from "./held-quota.js";
import { holdersReads } from "./holders.js";
import { PriorityClass, ResourceFlavor, WorkloadPriorityClass } from "./kinds.js";
import { membershipReads } from "./membership.js";
import { workloadLink } from "./owner-link.js";
import { admissionStep, preflightReads } from "./preflight.js";
import { queueOrderReads } from "./queue-order.js";
import { admissionCheckJudge, clusterQueueJudge, localQueueJudge } from "./queues.js";
import { quotaReads } from "./quota.js";
import { quotaWarnings, warningsReads } from "./warnings.js";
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
  podWarnings: [quotaWarnings],
  preflightSteps: [admissionStep],
  reads: [
    heldQuotaReads,
    holdersReads,
    membershipReads,
    preflightReads,
    queueOrderReads,
    quotaReads,
    warningsReads,
    workloadReads,
  ],
});
