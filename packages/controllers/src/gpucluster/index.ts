import type { ControllerFactory } from "../controller.js";

export const gpuCluster: ControllerFactory = () => ({ planners: [], reads: [] });
