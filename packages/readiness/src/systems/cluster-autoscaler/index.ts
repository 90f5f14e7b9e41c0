import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { growth } from "./growth.js";
import { isPresent, presenceReads } from "./presence.js";
import { refused, triggered, wordOn } from "./words.js";

/** It has no kinds of its own, and in a managed cluster not even a pod. It speaks through Events. */
export const clusterAutoscaler: System = defineSystem({
  name: "cluster-autoscaler",
  autoscalers: [{ isPresent, wordOn }],
  nodePools: [growth],
  normalEvents: [triggered, refused],
  reads: presenceReads,
});
