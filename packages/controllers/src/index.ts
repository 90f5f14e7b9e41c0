import type { ControllerDefinition } from "./controller.js";
import { dgdStatus } from "./dgd-status/index.js";
import { gpuCluster } from "./gpucluster/index.js";
import { lwsWorkloads } from "./lws-workloads/index.js";
import { mnnvl } from "./mnnvl/index.js";

export * from "./define.js";
export * from "./settings.js";

export const builtInControllers: readonly ControllerDefinition[] = [dgdStatus, mnnvl, gpuCluster, lwsWorkloads];
