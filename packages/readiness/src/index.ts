export type { Cause, Fault } from "./answers/causes.js";
export type { Explanation, StatusTree } from "./answers/explanation.js";
export type { Blocker, Ref, Status } from "./answers/status.js";
export type { State } from "./core/verdict.js";
export { evaluate, type EvaluateOptions } from "./evaluate.js";
export { workloadName } from "./systems/kueue/workload-name.js";
export * from "./authoring.js";
export { builtInSystems } from "./systems/index.js";
