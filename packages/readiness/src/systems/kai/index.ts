import { defineSystem } from "../../authoring.js";
import type { SchedulerDialect, System } from "../../authoring.js";

const kaiMessages: SchedulerDialect = {
  shortage:
    /required for gang scheduling|didn't have enough resources|is over quota|quota has reached the allowable limit/,
  gpuShortage: /didn't have enough resources: GPUs|No node in the \S+ node-pool has GPU resources/,
};

/** The KAI scheduler, under which Dynamo runs Grove's gangs. */
export const kai: System = defineSystem({ name: "kai", schedulerDialects: [kaiMessages] });
