import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { groupsReads } from "./groups.js";
import { recreationReads } from "./recreation.js";
import { leaderWorkerSetJudge, setReads } from "./set.js";

export const lws: System = defineSystem({
  name: "lws",
  judges: [leaderWorkerSetJudge],

  reads: [groupsReads, recreationReads, setReads],
});
