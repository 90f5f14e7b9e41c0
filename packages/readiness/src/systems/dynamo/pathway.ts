import { byType, eachValue } from "@muster/predicates";
import type { Finding, Judged, Replicas, Verdict } from "../../authoring.js";
import { componentFields } from "./components.js";
import { DynamoGraphDeployment } from "./kinds.js";

export const graphFields = DynamoGraphDeployment.select({
  metadata: {
    annotations: {
      "nvidia.com/enable-grove": String,
      "nvidia.com/current-worker-hash": String,
      "nvidia.com/current-worker-hash-v2": String,
    },
  },
  spec: componentFields,
  status: {
    state: String,
    observedGeneration: Number,
    conditions: byType({ Ready: { status: String, message: String, lastTransitionTime: String } }),
    rollingUpdate: { phase: String },
    checkpoints: eachValue({ checkpointName: String, ready: Boolean }),
  },
});
export type Graph = Judged<typeof graphFields>;

/** The reason and message of a `Ready` condition that is False, as Dynamo words them. */
export interface Shortfall {
  readonly reason: string;
  readonly message: string;
}

/** What one of Dynamo's two ways of running a graph makes of its children. */
export interface PathwayReport {
  /** Absent if every component passes Dynamo's gates. */
  readonly shortfall: Shortfall | undefined;
  readonly blockers: readonly Verdict[];
  /** The children that pass the gates, which read only counters, while their pods are not ready. */
  readonly overruled: readonly Verdict[];
  /** For each component. */
  readonly serving: readonly Replicas[];
  readonly warnings: readonly string[];
  /** Set while the children may predate the newest spec, so that their passing the gates proves nothing. */
  readonly stale?: Finding | undefined;
}

export const pathwayReads = [graphFields];
