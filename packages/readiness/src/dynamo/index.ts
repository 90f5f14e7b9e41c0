import type { System } from "../core/judge.js";
import { componentDeploymentJudge } from "./component-deployment.js";
import { graphJudge } from "./graph.js";

export const dynamo: System = { judges: [graphJudge, componentDeploymentJudge] };
