// `@muster/readiness/rules`: the rules themselves, for Muster's own engine and controllers. Not a stable interface.
export { CauseIndex, type BlockingFault } from "./answers/causes.js";
export { compareFaults } from "./core/urgency.js";
export { explain } from "./answers/explanation.js";
export { findKind, namesOf, yieldsName } from "./answers/kind-names.js";
export { refIn, statusOf, type Place } from "./answers/status.js";
export { ancestorsOf } from "./core/ancestry.js";
export type { Catalog } from "./core/catalog.js";
export { ifVisible } from "./core/evidence.js";
export { basicsOf, judge, type Judge, type ReadinessView } from "./core/judge.js";
export { mentionsInError, type Sources } from "./core/mentions.js";
export { withSources } from "./core/source-view.js";
export { compareCauses, notReady, phaseOf, verdictOn, worstCause } from "./core/verdict.js";
export type { Finding, ObjectRef, Phase, Verdict } from "./core/verdict.js";
export { quoted, wholeNumber } from "./core/text.js";
export { topLevelVerdicts } from "./evaluate.js";
export { gpuClusterStates, gpuClusterSwitches, waitingForOperands } from "./systems/gpu-operator/gpu-cluster-states.js";
export * from "./systems/gpu-operator/kinds.js";
export { operands as gpuOperands } from "./systems/gpu-operator/operands.js";
export { gpuPresentLabel, nodeLabels } from "./systems/gpu-operator/nodes.js";
export { activePolicy, besidePolicy, rivalsReads as gpuOperatorRivalsReads } from "./systems/gpu-operator/rivals.js";
export { workloadsReads as gpuOperatorWorkloadsReads } from "./systems/gpu-operator/workloads.js";
export { hasLabels, meets } from "./kubernetes/candidates.js";
export type { NormalEvents } from "./core/hooks.js";
export { LabelledNamespace } from "./kubernetes/namespace-labels.js";
export { topicOf } from "./kubernetes/events.js";
export * from "./kubernetes/kinds.js";
export * from "./systems/kueue/kinds.js";
export { amountOf } from "@muster/predicates";
export { catalog, catalogOf } from "./catalog.js";
export { selectionsIn } from "./core/system.js";
export { explainedBy, failing, progressing, ready, unknown, unobserved } from "./core/findings.js";
export { ComputeDomain } from "./systems/dra/kinds.js";
export {
  currentName,
  incoming,
  isRollingOut,
  siblingFields,
  workerHashOf,
} from "./systems/dynamo/component-pathway.js";
export { componentsOf, type Component } from "./systems/dynamo/components.js";
export { assessGraph, usesGrove } from "./systems/dynamo/graph.js";
export { groveLayout, type GroveComponent } from "./systems/dynamo/grove-pathway.js";
export * from "./systems/dynamo/kinds.js";
export { graphFields, type Graph } from "./systems/dynamo/pathway.js";
export * from "./systems/grove/kinds.js";
export * from "./systems/lws/kinds.js";
export { withLogs, type Fetched } from "./logs/evidence.js";
export { tailLimits } from "./logs/lines.js";
export { maskArguments, maskSecrets } from "./logs/mask.js";
export { withMaskedTerminations } from "./logs/termination.js";
export { readExcerpt, readLog, type Reading } from "./logs/read-log.js";
export type { Container, Run } from "./logs/runs.js";
export { matcherFor, type Matcher } from "./logs/signatures.js";
export { controllerStub, guessedResource, mostOwnerKinds, stubIn } from "./core/owners.js";
export { bareGpuPods } from "./kubernetes/bare-pods.js";
export { rolloutOf } from "./rollouts/rollout.js";
export { workloadsBehind, type Look, type Workload as RolledWorkload } from "./rollouts/workloads.js";
export { gpuPools, nodeUse, type ClusterGpus } from "./gpus/count.js";
export { runtimeClasses } from "./preflight/needs.js";
export { preflight, type PreflightCluster } from "./preflight/preflight.js";
export { absentMember, byMembers, destinationNotVisible } from "./releases/by-members.js";
export { compareManifest, type ComparedCluster, type Read, type Release } from "./gate/compare.js";
export { alertCauses, type AlertCauses, type CauseName } from "./alerts/causes.js";
export { alertReport, diagnosisOf, workloadId } from "./alerts/report.js";
export type { AlertReport, BlockedWorkload, Diagnosis, ReportedCause } from "./alerts/report.js";
