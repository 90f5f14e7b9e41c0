export * from "./kueue/index.js";
export { toYaml } from "./yaml.js";
