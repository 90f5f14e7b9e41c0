import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { helmReleaseJudge } from "./helm-release.js";
import { HelmRelease, Kustomization } from "./kinds.js";
import { kustomizationJudge } from "./kustomization.js";

export const flux: System = defineSystem({
  name: "flux",
  judges: [kustomizationJudge, helmReleaseJudge],
  optionalKinds: [Kustomization, HelmRelease],
  onDemandKinds: [Kustomization, HelmRelease],
});
