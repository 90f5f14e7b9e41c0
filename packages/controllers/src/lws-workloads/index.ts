import type { ControllerFactory } from "../controller.js";

export const lwsWorkloads: ControllerFactory = () => ({ planners: [], reads: [] });
