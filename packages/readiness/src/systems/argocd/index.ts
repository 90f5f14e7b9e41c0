import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { applicationJudge } from "./application.js";
import { Application } from "./kinds.js";

export const argocd: System = defineSystem({
  name: "argocd",
  judges: [applicationJudge],
  optionalKinds: [Application],
  onDemandKinds: [Application],
});
