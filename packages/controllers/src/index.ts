import type { ControllerFactory } from "./controller.js";
import { dgdStatus } from "./dgd-status/index.js";
import { gpuCluster } from "./gpucluster/index.js";
import { lwsWorkloads } from "./lws-workloads/index.js";
import { mnnvl } from "./mnnvl/index.js";
import type { ControllerName } from "./settings.js";

export { planner, type Controller, type ControllerFactory, type Planner } from "./controller.js";
export type { Permission, Verb } from "./permission.js";
export * from "./plan.js";
export * from "./settings.js";

export const controllers: Readonly<Record<ControllerName, ControllerFactory>> = {
  "dgd-status": dgdStatus,
  mnnvl,
  gpucluster: gpuCluster,
  "lws-workloads": lwsWorkloads,
};
