import type { System } from "../core/judge.js";
import { cliqueJudge } from "./clique.js";
import { gangJudge } from "./gang.js";
import { gateLink } from "./gate.js";
import { scalingGroupJudge } from "./scaling-group.js";
import { setJudge } from "./set.js";
import { startupLink } from "./startup-order.js";

export const grove: System = {
  judges: [setJudge, scalingGroupJudge, cliqueJudge, gangJudge],
  podLinks: [gateLink, startupLink],
};
