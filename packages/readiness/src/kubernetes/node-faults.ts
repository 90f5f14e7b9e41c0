// Whether a fault of its node is why a pod is unready. Most crashes on a faulty node are still the pod's own.
import { byType, counter, defineIndex, optional, unlessHealthy } from "@muster/predicates";
import type { Identity, InputOf, View } from "@muster/predicates";
import type { StuckPod } from "../core/hooks.js";
import type { ReadinessView } from "../core/judge.js";
import { compareTimes } from "../core/text.js";
import { isReady } from "../core/verdict.js";
import { asksForGpus, gpuRequestFields } from "./gpu-requests.js";
import { Node, Pod } from "./kinds.js";
import { amountsOf, gpusIn, requestFields, requestsOf } from "./requests.js";
import { offerFields } from "./room.js";

const heldDevices = {
  name: String,
  allocatedResourcesStatus: [{ resources: [{ resourceID: String, health: String }] }],
} as const;

/** The kubelet fills these in only with the feature gate `ResourceHealthStatus`, so their absence says nothing. */
export const deviceHealthFields = Pod.select({
  spec: { nodeName: String },
  status: { phase: String, initContainerStatuses: [heldDevices], containerStatuses: [heldDevices] },
});

export interface HeldDevice {
  readonly resourceID: string | undefined;
  readonly health: string | undefined;
}

/** Those of one container, or of all. */
export function devicesOf({ status }: InputOf<typeof deviceHealthFields>, container?: string): HeldDevice[] {
  return [...status.initContainerStatuses, ...status.containerStatuses]
    .filter(({ name }) => container === undefined || name === container)
    .flatMap(({ allocatedResourcesStatus }) => allocatedResourcesStatus.flatMap(({ resources }) => resources));
}

const podGpus = Pod.select({ spec: gpuRequestFields });

export function usesGpus({ metadata }: Identity, view: View): boolean {
  const pod = view.get(podGpus, metadata.name, metadata.namespace);
  return pod !== undefined && asksForGpus(pod.spec, view);
}

const ending = { terminated: optional({ reason: String, exitCode: counter }) } as const;
const run = { name: String, image: String, ready: Boolean, state: ending, lastState: ending } as const;

const symptomFields = Pod.select({
  metadata: {
    creationTimestamp: String,
    deletionTimestamp: String,
    labels: { "controller-revision-hash": String },
    ownerReferences: [{ uid: String, controller: Boolean }],
  },
  spec: { nodeName: String },
  status: {
    phase: String,
    conditions: byType({
      Ready: { status: String, lastTransitionTime: String },
      PodScheduled: unlessHealthy({ lastTransitionTime: String }),
    }),
    initContainerStatuses: [run],
    containerStatuses: [run],
  },
});
type Symptoms = InputOf<typeof symptomFields>;
type Run = Symptoms["status"]["containerStatuses"][number];

function runsOf({ status }: Symptoms): Run[] {
  return [...status.initContainerStatuses, ...status.containerStatuses];
}

/** Whether a container of the pod runs unready or crashes, for a reason other than its memory limit. */
export function mayBeOfNode({ metadata, stage, container }: StuckPod, view: View): boolean {
  if (stage !== "crashing" && stage !== "starting" && stage !== "initializing") return false;
  const pod = view.get(symptomFields, metadata.name);
  const own = pod && runsOf(pod).find(({ name }) => name === container);
  if (!own) return false;
  return stage !== "crashing" || (own.state.terminated ?? own.lastState.terminated)?.reason !== "OOMKilled";
}

const togetherMs = 600_000;

/**
 * For a signal's `explains`, given the times at which the node's faults began. A container with a GPU must crash or
 * have lost readiness, and either hold all the node's GPUs or have stopped being ready when a fault began.
 * It is the pod's own trouble if its devices are known to be healthy, or if its revision fails alike on a sound node.
 */
export function followsFault(pod: StuckPod, onsets: readonly (string | undefined)[], view: ReadinessView): boolean {
  const { metadata, stage, wasReady, container } = pod;
  if ((stage !== "crashing" && !wasReady) || !mayBeOfNode(pod, view) || !containerHasGpu(pod, view)) return false;
  const health = view.get(deviceHealthFields, metadata.name);
  const devices = health ? devicesOf(health, container) : [];
  if (devices.length > 0 && devices.every((device) => device.health === "Healthy")) return false;

  const own = view.get(symptomFields, metadata.name);
  const fellWithFault = (one: Symptoms): boolean => {
    const at = readinessLostAt(one);
    return at !== undefined && onsets.some((onset) => onset && Math.abs(compareTimes(at, onset)) <= togetherMs);
  };
  if (!own || !(holdsAllGpus(pod, view) || fellWithFault(own))) return false;

  const symptom = runsOf(own).flatMap((one) => (one.name === container ? (symptomOf(own, one) ?? []) : []))[0];
  const alike = symptom === undefined ? [] : view.list(symptomFields, showing(symptom));
  // A peer that went down at that same time went down with this pod, as the ranks of one model do.
  return !alike.some((other) => !fellWithFault(other) && isOnSoundNode(other, view));
}

const withResources = { name: String, resources: { ...requestFields.resources, claims: [{ name: String }] } } as const;
const containerGpus = Pod.select({
  spec: { containers: [withResources], initContainers: [withResources] },
});

function containerHasGpu(pod: StuckPod, view: View): boolean {
  const spec = view.get(containerGpus, pod.metadata.name)?.spec;
  const own = spec && [...spec.initContainers, ...spec.containers].find(({ name }) => name === pod.container);
  if (!own) return false;
  const { limits, requests, claims } = own.resources;
  return gpusIn(amountsOf({ ...limits, ...requests })) > 0 || (claims.length > 0 && usesGpus(pod, view));
}

const podRequests = Pod.select({ spec: requestFields });

function holdsAllGpus({ metadata, nodeName }: StuckPod, view: View): boolean {
  const pod = view.get(podRequests, metadata.name);
  const present = gpusIn(amountsOf(view.get(offerFields, nodeName)?.status.capacity ?? {}));
  return pod !== undefined && present > 0 && gpusIn(requestsOf(pod.spec)) >= present;
}

/** A pod that was never ready has been unready since its kubelet first saw it. */
const firstReportMs = 30_000;

function readinessLostAt({ metadata, status: { conditions } }: Symptoms): string | undefined {
  const at = conditions.Ready?.lastTransitionTime;
  const placed = conditions.PodScheduled?.lastTransitionTime ?? metadata.creationTimestamp;
  return compareTimes(at, placed) > firstReportMs ? at : undefined;
}

/** The same for the containers of one owner and revision that fail in the same way. */
function symptomOf(pod: Symptoms, { name, image, ready, state, lastState }: Run): string | undefined {
  const owner = pod.metadata.ownerReferences.find(({ controller }) => controller)?.uid;
  const exitCode = (state.terminated ?? lastState.terminated)?.exitCode;
  if (ready || owner === undefined || (exitCode === undefined && readinessLostAt(pod) === undefined)) return undefined;
  return JSON.stringify([owner, pod.metadata.labels["controller-revision-hash"], name, image, exitCode]);
}

const showing = defineIndex(symptomFields, (pod) => {
  const { phase, conditions } = pod.status;
  const isLive = pod.metadata.deletionTimestamp === undefined && phase !== "Succeeded" && phase !== "Failed";
  return isLive && conditions.Ready?.status === "False" ? runsOf(pod).map((one) => symptomOf(pod, one)) : [];
});

function isOnSoundNode({ spec }: Symptoms, view: ReadinessView): boolean {
  const node = view.verdict(Node, spec.nodeName);
  return node !== undefined && isReady(node);
}

export const nodeFaultsReads = [deviceHealthFields, podGpus, showing, containerGpus, podRequests];
