import { linkOrder } from "../core/hooks.js";
import { defineSystem } from "../core/system.js";
import type { System } from "../core/system.js";
import { gpuCountReads } from "../gpus/count.js";
import { runsReads } from "../logs/runs.js";
import { wellKnownFaults } from "../logs/well-known-faults.js";
import { wellKnownLines } from "../logs/well-known-lines.js";
import { priorityClassStep, runtimeClassStep, volumeClaimStep } from "../preflight/needs.js";
import { barePodsReads } from "./bare-pods.js";
import { candidatesReads } from "./candidates.js";
import { daemonSetPodsReads } from "./daemon-set-pods.js";
import { daemonSetJudge } from "./daemon-set.js";
import type { Deadlines } from "./deadlines.js";
import { deploymentRevisionsReads } from "./deployment-revisions.js";
import { deploymentJudge, replicaSetJudge } from "./deployment.js";
import { eventsReads } from "./events.js";
import { failedSiblingsReads } from "./failed-siblings.js";
import { gpuRequestsReads } from "./gpu-requests.js";
import { jobJudge } from "./job.js";
import { workloadManifests } from "./manifests.js";
import { nodeFaultsReads } from "./node-faults.js";
import { nodeJudge, nodeReads, nodeSignalLink, pressureOrCordon } from "./node.js";
import { ownedPodsReads } from "./owned-pods.js";
import { podStageReads } from "./pod-stage.js";
import { podStandingReads } from "./pod-standing.js";
import { podJudge } from "./pod.js";
import { imagePulls } from "./preparation.js";
import { probeKills } from "./probes.js";
import { repairsReads } from "./repairs.js";
import { roomReads } from "./room.js";
import { defaultSchedulerMessages } from "./schedulers.js";
import { statefulSetJudge, statefulSetReads } from "./stateful-set.js";
import { volumeClaimJudge, volumeLink, volumesReads } from "./volumes.js";
import { rolloutsReads, workloadRollouts } from "./rollouts.js";

export function kubernetes(deadlines: Deadlines = {}): System {
  return defineSystem({
    name: "kubernetes",
    judges: [
      podJudge(deadlines),
      nodeJudge,
      deploymentJudge,
      replicaSetJudge,
      statefulSetJudge,
      daemonSetJudge,
      jobJudge,
      volumeClaimJudge,
    ],
    podLinks: [
      { order: linkOrder.volumes, link: volumeLink },
      { order: linkOrder.node, link: nodeSignalLink },
    ],
    nodeSignals: [pressureOrCordon],
    schedulerDialects: [defaultSchedulerMessages],
    logSignatures: [...wellKnownFaults, ...wellKnownLines],
    normalEvents: [probeKills, imagePulls],
    rollouts: workloadRollouts,
    manifests: workloadManifests,
    preflightSteps: [priorityClassStep, runtimeClassStep, volumeClaimStep],
    reads: [
      rolloutsReads,
      statefulSetReads,
      deploymentRevisionsReads,
      barePodsReads,
      candidatesReads,
      daemonSetPodsReads,
      eventsReads,
      failedSiblingsReads,
      gpuCountReads,
      gpuRequestsReads,
      nodeFaultsReads,
      nodeReads,
      ownedPodsReads,
      podStageReads,
      podStandingReads,
      repairsReads,
      roomReads,
      runsReads,
      volumesReads,
    ],
  });
}
