export { digestOf } from "./digest.js";
export * from "./gpucluster/index.js";
export * from "./kueue/index.js";
export { toYaml } from "./yaml.js";
