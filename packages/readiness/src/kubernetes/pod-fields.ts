import { byType, unlessHealthy } from "@muster/predicates";
import type { PodStage } from "../core/hooks.js";
import type { Judged } from "../core/judge.js";
import type { Finding, Phase } from "../core/verdict.js";
import { containerStatusFields } from "./container-status.js";
import { Pod } from "./kinds.js";

export const podFields = Pod.select({
  spec: {
    nodeName: String,
    schedulerName: unlessHealthy(String),
    restartPolicy: unlessHealthy(String),
    schedulingGates: unlessHealthy([{ name: String }]),
    readinessGates: unlessHealthy([{ conditionType: String }]),
    initContainers: unlessHealthy([{ name: String, restartPolicy: String }]),
  },
  status: {
    phase: String,
    reason: String,
    message: String,
    conditions: byType({
      Ready: { status: String, reason: String, message: String, lastTransitionTime: String },
      PodScheduled: unlessHealthy({ status: String, reason: String, message: String, lastTransitionTime: String }),
      PodReadyToStartContainers: unlessHealthy({ status: String, lastTransitionTime: String }),
      Initialized: unlessHealthy({ status: String }),
      DisruptionTarget: { status: String, reason: String },
    }),
    initContainerStatuses: unlessHealthy([containerStatusFields]),
    containerStatuses: unlessHealthy([containerStatusFields]),
  },
});
export type PodInput = Judged<typeof podFields>;

export interface Staged {
  readonly stage: PodStage;
  readonly finding: Finding;
  readonly container?: string | undefined;
  /** If not that of its stage. */
  readonly phase?: Phase;
  /** When this step began, if it has a deadline. */
  readonly began?: string | undefined;
  /** No start: it was ready, with the containers that still run. */
  readonly wasReady?: boolean;
}
