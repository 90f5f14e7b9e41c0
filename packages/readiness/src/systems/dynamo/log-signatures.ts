import type { LogSignature } from "../../authoring.js";

/** What Dynamo's runtime says of the services that it needs. */
export const runtimeLogSignatures: readonly LogSignature[] = [
  {
    type: "fault",
    class: "DependencyUnreachable",
    match: ["Unable to create lease", "Unable to connect to etcd", "Failed to connect to etcd"],
    remedy: "Check that etcd runs, and that ETCD_ENDPOINTS names it",
  },
  {
    type: "fault",
    class: "DependencyUnreachable",
    match: ["Failed to connect to NATS"],
    remedy: "Check that NATS runs, and that NATS_SERVER names it",
  },
  { type: "waiting", stage: "waiting for etcd", match: ["etcd not reachable yet"] },
];
