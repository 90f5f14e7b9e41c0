import type { System } from "../core/judge.js";

export const kueue: System = { judges: [] };
