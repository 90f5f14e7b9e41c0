import type { System } from "../core/judge.js";
import { leaderWorkerSetJudge } from "./set.js";

export const lws: System = { judges: [leaderWorkerSetJudge] };
