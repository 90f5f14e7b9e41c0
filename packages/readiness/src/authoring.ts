// What a system is written with. The built-in systems use this and nothing else of the core, as a plug-in's do.
export { ifVisible, unlessForbidden } from "./core/evidence.js";
export {
  blockedBy,
  explainedBy,
  failing,
  gatherWarnings,
  missing,
  notInDump,
  overdue,
  overruledBy,
  progressing,
  ready,
  suspended,
  terminating,
  unknown,
  unobserved,
} from "./core/findings.js";
export { kubectl } from "./core/hints.js";
export { linkOrder } from "./core/hooks.js";
export type {
  Autoscaler,
  DraPlugins,
  FailedPodLink,
  Hooks,
  LogClue,
  LogLink,
  NodeRepairs,
  NodeSignal,
  NormalEvents,
  OrderedPodLink,
  OwnerLink,
  PodLink,
  PodStage,
  PodWarnings,
  Repair,
  SchedulerDialect,
  SpecEcho,
  StuckPod,
} from "./core/hooks.js";
export { basicsOf, commonFields, controllerOf, judge, probe } from "./core/judge.js";
export type { Ancestor, Common, Judge, Judged, JudgeOptions, Probe, ReadinessView } from "./core/judge.js";
export { isShort, ofAllParts, ofAnyPart, replicas } from "./core/serving.js";
export type { Replicas } from "./core/serving.js";
export { rememberByItems } from "./core/long-lists.js";
export { defineSystem } from "./core/system.js";
export type { Reads, System, SystemDefinition } from "./core/system.js";
export { compareText, compareTimes, joined, latestTime, plural, quoted, someNames, wholeNumber } from "./core/text.js";
export { isReady, isRootCause, notReady, refOf, refTo, restate, verdictOn } from "./core/verdict.js";
export type { Finding, Hint, LogSource, ObjectRef, Quote, Verdict } from "./core/verdict.js";

export { readyByExisting } from "./kubernetes/any-kind.js";
export {
  cordonTaint,
  hasLabels,
  isCandidate,
  meets,
  nodeOf,
  nodeTraits,
  notReadyTaints,
  pinnedNode,
  placementFields,
  podNode,
  podPlacement,
  selects,
  tolerates,
  untolerated,
} from "./kubernetes/candidates.js";
export type { NodeTraits, Placement, Taint } from "./kubernetes/candidates.js";
export { containerStatusFields } from "./kubernetes/container-status.js";
export { howItEnded, logsOfLastRun } from "./kubernetes/containers.js";
export { daemonSetPods } from "./kubernetes/daemon-set-pods.js";
export { editFields, justEdited, lastEdit } from "./kubernetes/edits.js";
export {
  latestWarning,
  latestWarningsByUid,
  normalEvents,
  warningEvents,
  type Occurrence,
} from "./kubernetes/events.js";
export {
  asksForGpus,
  deviceClassesOf,
  deviceRequestFields,
  gpuRequestFields,
  isPositive,
} from "./kubernetes/gpu-requests.js";
export { heldToPods, lacksPods, leadsToPod } from "./kubernetes/held-to-pods.js";
export { largestShares, namesOfHolders, type Share } from "./kubernetes/holders.js";
export { imageDifference, imageFields, imagesOf, isOtherImage } from "./kubernetes/images.js";
export type { Linked } from "./kubernetes/held-to-pods.js";
export { deviceHealthFields, devicesOf, followsFault, mayBeOfNode, usesGpus } from "./kubernetes/node-faults.js";
export type { HeldDevice } from "./kubernetes/node-faults.js";
export { isOnLostNode, lostNode } from "./kubernetes/node.js";
export { oldPods, revisionsBy } from "./kubernetes/old-pods.js";
export {
  anyPod,
  displaced,
  podsInTheWay,
  podsOf,
  podsRefused,
  seesAllPods,
  servingPods,
  warningsAbout,
} from "./kubernetes/owned-pods.js";
export { bareReplicas, podStanding } from "./kubernetes/pod-standing.js";
export type { PodGroup } from "./kubernetes/pod.js";
export { errorGist } from "./kubernetes/pod-fault.js";
export { repairsOf } from "./kubernetes/repairs.js";
export { unavailableAllowed } from "./kubernetes/rollout-pace.js";
export { failuresInARow } from "./kubernetes/repeats.js";
export {
  amountIn,
  amountsOf,
  formatAmount,
  gpusIn,
  isGpuResource,
  lacking,
  largerOf,
  requestFields,
  requestsOf,
  sumOf,
} from "./kubernetes/requests.js";
export type { Amounts, RequestSpec } from "./kubernetes/requests.js";
export {
  fitsOn,
  heldBy,
  holdersOn,
  holding,
  isUsable,
  nodeRoom,
  offerFields,
  offerOf,
  podShapeOf,
  shapeFields,
} from "./kubernetes/room.js";
export type { Holder, Named, Offer, PodShape, Room } from "./kubernetes/room.js";
export { lacksClaimedGpus, lacksDevices, lacksGpus } from "./kubernetes/schedulers.js";
export { failingIfStuck } from "./kubernetes/stuck-terminating.js";
export { peersByLabels } from "./logs/peers.js";
export type {
  FaultSignature,
  LogSignature,
  PlainSignature,
  ProgressSignature,
  StopSignature,
  TextMatch,
} from "./logs/signatures.js";
export { terminationGist } from "./logs/termination.js";
export { countAt, listAt, rolloutRoom } from "./preflight/demand.js";
export type {
  Component,
  Demand,
  FindObject,
  Lookup,
  ManifestReader,
  PodSet,
  Requirement,
  RolloutRoom,
} from "./preflight/demand.js";
export { required } from "./preflight/needs.js";
export { times } from "./preflight/packing.js";
export { confined, podSetsOf, withPods, withRemarks } from "./preflight/steps.js";
export type {
  NodePools,
  Planned,
  PlannedComponent,
  PlannedPods,
  PreflightStep,
  Remark,
  StepContext,
  WantedPods,
} from "./preflight/steps.js";
export { inWords } from "./preflight/words.js";
export type { GpuDevice, GpuDevices } from "./gpus/devices.js";
export { controllerRevisions } from "./kubernetes/rollouts.js";
export { fieldAt, textAt } from "./rollouts/source.js";
export type { ListOwned, Revision, RolloutPace, RolloutSource, SupportingPods } from "./rollouts/source.js";
export { appliedWithLabels, judgeRelease, type Applied, type ReleaseFacts } from "./releases/release.js";
