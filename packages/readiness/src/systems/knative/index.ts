import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { KnativeConfiguration, KnativeRevision, KnativeRoute, KnativeService } from "./kinds.js";
import { serviceManifests } from "./manifest.js";
import { revisionJudge } from "./revision.js";
import { configurationRollouts, rolloutsReads } from "./rollouts.js";
import { configurationJudge, routeJudge, serviceJudge } from "./service.js";

export const knative: System = defineSystem({
  name: "knative",
  judges: [serviceJudge, configurationJudge, revisionJudge, routeJudge],
  optionalKinds: [KnativeService, KnativeConfiguration, KnativeRevision, KnativeRoute],
  manifests: [serviceManifests],
  rollouts: [configurationRollouts],
  reads: rolloutsReads,
});
