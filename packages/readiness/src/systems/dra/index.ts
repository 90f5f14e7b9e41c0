import { defineSystem, linkOrder, readyByExisting } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { DeviceClass, ResourceClaimTemplate, ResourceSlice } from "../../kubernetes/kinds.js";
import { allocationLink, allocationReads } from "./allocation.js";
import { channelReads } from "./channel.js";
import { claimCreationLink, claimCreationReads } from "./claim-creation.js";
import { claimJudge, claimsReads } from "./claims.js";
import { deviceHealthReads, unofferedDevices } from "./device-health.js";
import { domainJudge, domainReads } from "./domain.js";
import { driverPodsReads } from "./driver-pods.js";
import { driversReads } from "./drivers.js";
import { extendedResourcesReads } from "./extended-resources.js";
import { claimedGpus, gpusReads } from "./gpus.js";
import { lostDomainsReads, lostDomainWarnings } from "./lost-domains.js";
import { claimsStep, preflightReads } from "./preflight.js";
import { preparationLink, preparationReads } from "./preparation.js";
import { behindUnofferedDevices, unofferedReads } from "./unoffered.js";

export const dra: System = defineSystem({
  name: "dra",
  judges: [domainJudge, claimJudge, ...[ResourceClaimTemplate, DeviceClass, ResourceSlice].map(readyByExisting)],
  // A claim is created, then allocated by the scheduler, then prepared on the node.
  podLinks: [claimCreationLink, allocationLink, behindUnofferedDevices, preparationLink].map((link) => ({
    order: linkOrder.devices,
    link,
  })),
  podWarnings: [lostDomainWarnings],
  nodeSignals: [unofferedDevices],
  gpuDevices: [claimedGpus],
  preflightSteps: [claimsStep],
  reads: [
    allocationReads,
    channelReads,
    claimCreationReads,
    claimsReads,
    deviceHealthReads,
    domainReads,
    driverPodsReads,
    driversReads,
    extendedResourcesReads,
    gpusReads,
    lostDomainsReads,
    preflightReads,
    preparationReads,
    unofferedReads,
  ],
});
