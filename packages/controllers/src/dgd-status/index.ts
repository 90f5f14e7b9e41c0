import type { ControllerFactory } from "../controller.js";

export const dgdStatus: ControllerFactory = () => ({ planners: [], reads: [] });
