import type { System } from "../core/judge.js";

export const gpuOperator: System = { judges: [] };
