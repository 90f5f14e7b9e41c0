import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { applicationJudge } from "./application.js";
import { comparedSource } from "./compared-source.js";
import { Application } from "./kinds.js";

export const argocd: System = defineSystem({
  name: "argocd",
  judges: [applicationJudge],
  specEchoes: [comparedSource],
  optionalKinds: [Application],
  onDemandKinds: [Application],
});
