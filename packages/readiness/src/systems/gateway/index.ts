import { defineSystem } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { gatewayJudge } from "./gateway.js";
import { AlphaInferencePool, Gateway, HTTPRoute, InferencePool, Service } from "./kinds.js";
import { alphaPoolJudge, poolJudge } from "./pool.js";
import { routeJudge } from "./route.js";
import { selectedPodsReads } from "./selected-pods.js";
import { serviceJudge } from "./service.js";

export const gateway: System = defineSystem({
  name: "gateway",
  judges: [serviceJudge, gatewayJudge, routeJudge, poolJudge, alphaPoolJudge],
  optionalKinds: [Service, Gateway, HTTPRoute, InferencePool, AlphaInferencePool],
  reads: selectedPodsReads,
});
