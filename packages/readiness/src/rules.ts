// `@muster/readiness/rules`: the rules themselves, for Muster's own engine and controllers. Not a stable interface.
export { CauseIndex, compareFaults, type BlockingFault } from "./answers/causes.js";
export { explain } from "./answers/explanation.js";
export { findKind, namesOf } from "./answers/kind-names.js";
export { refIn, statusOf, type Place } from "./answers/status.js";
export type { Catalog } from "./core/catalog.js";
export { ifVisible } from "./core/evidence.js";
export { basicsOf } from "./core/judge.js";
export type { ObjectRef, Verdict } from "./core/verdict.js";
export { topLevelVerdicts } from "./evaluate.js";
export { controllerCatchingUp } from "./gpu-operator/gpu-cluster.js";
export { gpuClusterStates, gpuClusterSwitches, waitingForOperands } from "./gpu-operator/gpu-cluster-states.js";
export * from "./gpu-operator/kinds.js";
export { topicOf } from "./kubernetes/events.js";
export * from "./kubernetes/kinds.js";
export { catalog } from "./systems.js";
