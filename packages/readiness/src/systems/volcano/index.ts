import { defineSystem, linkOrder } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { groupJudge, groupLink, groupReads, queueJudge } from "./group.js";
import { jobJudge, jobReads } from "./job.js";
import { VolcanoJob, VolcanoPodGroup, VolcanoQueue } from "./kinds.js";

export const volcano: System = defineSystem({
  name: "volcano",
  judges: [queueJudge, groupJudge, jobJudge],
  podLinks: [{ order: linkOrder.queue, link: groupLink }],
  optionalKinds: [VolcanoQueue, VolcanoPodGroup, VolcanoJob],
  reads: [groupReads, jobReads],
});
