import type { ControllerFactory } from "../controller.js";

export const mnnvl: ControllerFactory = () => ({ planners: [], reads: [] });
