import { defineSystem, linkOrder } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { advisories, conditionsReads, gpuFaults, nodeFaults } from "./conditions.js";
import { behindUnhealthyDevice, devicesReads, unhealthyDevices } from "./devices.js";
import { pluginLogSignatures } from "./log-signatures.js";
import { pluginPodsReads } from "./plugin-pods.js";
import { pluginReads } from "./plugin.js";
import { behindRejections, rejectedByNode, rejectionsReads } from "./rejections.js";
import { outOfService, repairsOfService } from "./service.js";
import { supplyReads } from "./supply.js";
import { withdrawalReads } from "./withdrawal.js";
import { xidBesideCrash, xidEventsReads } from "./xid-events.js";

export const nodeHealth: System = defineSystem({
  name: "node-health",
  nodeSignals: [gpuFaults, nodeFaults, unhealthyDevices, outOfService, advisories],
  nodeRepairs: [repairsOfService],
  podLinks: [
    { order: linkOrder.devices + 50, link: behindRejections },
    { order: linkOrder.devices + 50, link: behindUnhealthyDevice },
    { order: linkOrder.remarks + 50, link: xidBesideCrash },
  ],
  failedPodLinks: [rejectedByNode],
  logSignatures: pluginLogSignatures,
  reads: [
    conditionsReads,
    devicesReads,
    pluginPodsReads,
    pluginReads,
    rejectionsReads,
    supplyReads,
    withdrawalReads,
    xidEventsReads,
  ],
});
