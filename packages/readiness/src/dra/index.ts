import type { System } from "../core/judge.js";

export const dra: System = { judges: [] };
