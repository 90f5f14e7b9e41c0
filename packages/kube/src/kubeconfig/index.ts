// `@muster/kube/kubeconfig`: for inventories, whose clusters come from more places than kubectl's.
export { describe } from "../errors.js";
export { accessOfEntries, type Context } from "./access-of.js";
export type { Allowlist, AllowedCommand } from "./allowlist.js";
export { kubeconfigPaths, selectContexts, soleContext, type ContextOptions } from "./contexts.js";
export { loadKubeconfig, parseKubeconfig } from "./files.js";
export { check, optional } from "./schema.js";
