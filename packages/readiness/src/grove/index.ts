import type { System } from "../core/judge.js";
import { cliqueJudge } from "./clique.js";
import { PodCliqueSet } from "./kinds.js";
import { scalingGroupJudge } from "./scaling-group.js";

export const grove: System = {
  judges: [cliqueJudge, scalingGroupJudge],
  reads: [PodCliqueSet],
};
