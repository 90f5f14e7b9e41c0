import type { System } from "../core/judge.js";
import { readyByExisting } from "../kubernetes/any-kind.js";
import { DeviceClass, ResourceClaimTemplate, ResourceSlice } from "../kubernetes/kinds.js";
import { allocationLink } from "./allocation.js";
import { claimCreationLink } from "./claim-creation.js";
import { claimJudge } from "./claims.js";
import { domainJudge } from "./domain.js";
import { preparationLink } from "./preparation.js";

export const dra: System = {
  judges: [domainJudge, claimJudge, ...[ResourceClaimTemplate, DeviceClass, ResourceSlice].map(readyByExisting)],
  // A claim is created, then allocated by the scheduler, then prepared on the node.
  podLinks: [claimCreationLink, allocationLink, preparationLink],
};
