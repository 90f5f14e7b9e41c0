import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { appliedSpecReads } from "./applied-spec.js";
import { componentDeploymentJudge, componentDeploymentReads } from "./component-deployment.js";
import { componentPathwayReads } from "./component-pathway.js";
import { graphJudge } from "./graph.js";
import { groveGatesReads } from "./grove-gates.js";
import { grovePathwayReads } from "./grove-pathway.js";
import { logLinkReads, serverLink } from "./log-link.js";
import { runtimeLogSignatures } from "./log-signatures.js";
import { graphManifests } from "./manifest.js";
import { pathwayReads } from "./pathway.js";
import { rolloutsReads, workerRollouts } from "./rollouts.js";

export const dynamo: System = defineSystem({
  name: "dynamo",
  judges: [graphJudge, componentDeploymentJudge],
  manifests: [graphManifests],
  logSignatures: runtimeLogSignatures,
  logLinks: [serverLink],
  rollouts: [workerRollouts],
  reads: [
    appliedSpecReads,
    logLinkReads,
    componentDeploymentReads,
    componentPathwayReads,
    groveGatesReads,
    grovePathwayReads,
    pathwayReads,
    rolloutsReads,
  ],
});
