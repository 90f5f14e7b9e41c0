// `@muster/readiness/kinds`: the kinds that the built-in systems read. It is all that systems know of each other.
export * from "./kubernetes/kinds.js";
export * from "./systems/argocd/kinds.js";
export * from "./systems/dra/kinds.js";
export * from "./systems/dynamo/kinds.js";
export * from "./systems/flux/kinds.js";
export * from "./systems/gateway/kinds.js";
export * from "./systems/gpu-operator/kinds.js";
export * from "./systems/grove/kinds.js";
export * from "./systems/kai/kinds.js";
export * from "./systems/karpenter/kinds.js";
export * from "./systems/knative/kinds.js";
export * from "./systems/kserve/kinds.js";
export * from "./systems/kueue/kinds.js";
export * from "./systems/lws/kinds.js";
export * from "./systems/nim/kinds.js";
export * from "./systems/ray/kinds.js";
export * from "./systems/volcano/kinds.js";
