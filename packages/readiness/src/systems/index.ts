import type { System } from "../authoring.js";
import { argocd } from "./argocd/index.js";
import { clusterAutoscaler } from "./cluster-autoscaler/index.js";
import { dra } from "./dra/index.js";
import { dynamo } from "./dynamo/index.js";
import { fit } from "./fit/index.js";
import { flux } from "./flux/index.js";
import { gateway } from "./gateway/index.js";
import { gpuOperator } from "./gpu-operator/index.js";
import { grove } from "./grove/index.js";
import { kai } from "./kai/index.js";
import { karpenter } from "./karpenter/index.js";
import { knative } from "./knative/index.js";
import { kserve } from "./kserve/index.js";
import { kueue } from "./kueue/index.js";
import { lws } from "./lws/index.js";
import { networkOperator } from "./network-operator/index.js";
import { nim } from "./nim/index.js";
import { nodeHealth } from "./node-health/index.js";
import { ray } from "./ray/index.js";
import { volcano } from "./volcano/index.js";

/** The operators that Muster knows. Kubernetes itself is not among them, since it cannot be left out. */
export const builtInSystems: readonly System[] = [
  grove,
  kueue,
  gpuOperator,
  networkOperator,
  nodeHealth,
  dra,
  dynamo,
  lws,
  ray,
  nim,
  // Before Knative, so that a bare `Service` is the core one.
  gateway,
  knative,
  kserve,
  kai,
  volcano,
  fit,
  karpenter,
  clusterAutoscaler,
  argocd,
  flux,
];
