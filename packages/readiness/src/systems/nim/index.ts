import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { InferenceService } from "../kserve/kinds.js";
import { cacheJudge } from "./cache.js";
import { NIMCache, NIMPipeline, NIMService } from "./kinds.js";
import { pipelineManifests, serviceManifests } from "./manifests.js";
import { pipelineJudge, pipelineReads } from "./pipeline.js";
import { serviceJudge } from "./service.js";
import { workloadReads } from "./workload.js";

// Kueue and what changed need nothing here: both are found at the Deployment or LeaderWorkerSet below a service.
export const nim: System = defineSystem({
  name: "nim",
  judges: [pipelineJudge, serviceJudge, cacheJudge],
  optionalKinds: [NIMPipeline, NIMService, NIMCache, InferenceService],
  manifests: [serviceManifests, pipelineManifests],
  reads: [pipelineReads, workloadReads],
});
