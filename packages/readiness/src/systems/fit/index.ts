import { defineSystem, linkOrder } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { fitLink, linkReads } from "./link.js";
import { mendedReads } from "./mended.js";
import { shapeReads } from "./shape.js";

/** Why a pod that the scheduler turned down fits on no node, and whether waiting can help. */
export const fit: System = defineSystem({
  name: "fit",
  podLinks: [{ order: linkOrder.fit, link: fitLink }],
  reads: [linkReads, mendedReads, shapeReads],
});
