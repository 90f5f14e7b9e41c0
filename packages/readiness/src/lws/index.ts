import type { System } from "../core/judge.js";
import { LeaderWorkerSet } from "./kinds.js";

export const lws: System = { judges: [], reads: [LeaderWorkerSet] };
