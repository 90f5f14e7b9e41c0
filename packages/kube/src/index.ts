import type { ClusterAccess } from "./access.js";
import type { ContextOptions } from "./kubeconfig/contexts.js";

export type { ClusterAccess, ContextOptions };
export { whyJson } from "./codec.js";
export { ApiError, hasStatus, retryAfterOf, type StatusCause } from "./errors.js";
export { connect, type ApiRequest, type ConnectOptions, type LiveSource } from "./live-source.js";
export * from "./source.js";
export type { Timings } from "./timings.js";
export { unlessAborted, within } from "./waiting.js";

/**
 * The chosen clusters, from the kubeconfig as kubectl finds and merges it. Any mistake is a `SourceError` with the code
 * `invalid-input`, except that with `allContexts` a broken context becomes a cluster with a `problem`.
 */
export async function resolveContexts(options: ContextOptions = {}): Promise<ClusterAccess[]> {
  // Workers only connect, and are spared loading the YAML and schema libraries.
  const { selectContexts } = await import("./kubeconfig/contexts.js");
  return selectContexts(options);
}
export { selectedName, selectedNamespace } from "./paths.js";
