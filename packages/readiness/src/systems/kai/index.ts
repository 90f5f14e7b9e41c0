import { defineSystem, linkOrder, readyByExisting } from "../../authoring.js";
import type { SchedulerDialect, System } from "../../authoring.js";
import { gangLink, gangLinkReads } from "./gang-link.js";
import { groupJudge, groupReads } from "./group.js";
import { KaiPodGroup, KaiQueue } from "./kinds.js";
import { queueLink, queueLinkReads } from "./queue-link.js";

const kaiMessages: SchedulerDialect = {
  shortage:
    /required for gang scheduling|pods for gang scheduling|didn't have enough (resource|of mig)|cannot allocate all DRA claims|is over quota|quota has reached the allowable limit/,
  gpuShortage: /didn't have enough resources?: GPUs|No node in the \S+ node-pool has GPU resources/,
  deviceShortage: /cannot allocate all DRA claims/,
  countsClaimedGpus: true,
};

/** The KAI scheduler, under which Dynamo runs Grove's gangs. */
export const kai: System = defineSystem({
  name: "kai",
  schedulerDialects: [kaiMessages],
  judges: [readyByExisting(KaiQueue), groupJudge],
  podLinks: [
    { order: linkOrder.queue, link: queueLink },
    { order: linkOrder.queue, link: gangLink },
  ],
  optionalKinds: [KaiQueue, KaiPodGroup],
  reads: [groupReads, queueLinkReads, gangLinkReads],
});
