export type * from "./results.js";
export type { Catalog } from "./core/catalog.js";
export { evaluate, type EvaluateOptions } from "./evaluate.js";
export type { Deadlines } from "./kubernetes/deadlines.js";
export { workloadName } from "./systems/kueue/workload-name.js";
export * from "./authoring.js";
export { builtInSystems } from "./systems/index.js";
