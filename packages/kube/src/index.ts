import type { ClusterAccess } from "./auth/access.js";
import type { ContextOptions } from "./kubeconfig/contexts.js";

export type { ClusterAccess, ContextOptions };
export { customResourceDefinitions } from "./discovery/absent-kinds.js";
export { whyJson } from "./watch/codec.js";
export { ApiError, hasStatus, retryAfterOf, type StatusCause } from "./errors.js";
export { connect, type ConnectOptions } from "./live/connect.js";
export type { ApiRequest, LiveSource } from "./live/live-source.js";
export * from "./source.js";
export type { Timings } from "./timings.js";
export { unlessAborted, within } from "./waiting.js";

/**
 * The chosen clusters, from the kubeconfig as kubectl finds and merges it. Any mistake is a `SourceError` with the code
 * `invalid-input`, except that with `allContexts` a broken context becomes a cluster with a `problem`.
 */
export async function resolveContexts(options: ContextOptions = {}): Promise<ClusterAccess[]> {
  // Workers only connect, and need not load the YAML and schema libraries.
  const { selectContexts } = await import("./kubeconfig/contexts.js");
  return selectContexts(options);
}
export { selectedName, selectedNamespace } from "./http/paths.js";
