import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { claimJudge } from "./claim.js";
import { growth, growthReads } from "./growth.js";
import { NodeClaim, NodePool } from "./kinds.js";
import { hasPools, poolJudge, poolsReads } from "./pools.js";
import { nominations, wordOn } from "./words.js";

export const karpenter: System = defineSystem({
  name: "karpenter",
  judges: [poolJudge, claimJudge],
  autoscalers: [{ isPresent: hasPools, wordOn }],
  nodePools: [growth],
  normalEvents: [nominations],
  optionalKinds: [NodePool, NodeClaim],
  reads: [growthReads, poolsReads],
});
