// The places where systems meet. None of them names another: each puts functions on a hook, and rules call them all.
import type { Identity, Kind, KubeObject, Query } from "@muster/predicates";
import type { GpuDevices } from "../gpus/devices.js";
import type { LogSignature } from "../logs/signatures.js";
import type { ManifestReader } from "../preflight/demand.js";
import type { NodePools, PreflightStep } from "../preflight/steps.js";
import type { RolloutSource, SupportingPods } from "../rollouts/source.js";
import type { ReadinessView } from "./judge.js";
import type { Finding, LogSource, Verdict } from "./verdict.js";

export interface Hooks {
  /** Tried from the lowest `order` up. The first answer wins. */
  readonly podLinks: readonly OrderedPodLink[];
  readonly failedPodLinks: readonly FailedPodLink[];
  readonly ownerLinks: readonly OwnerLink[];
  readonly podWarnings: readonly PodWarnings[];
  readonly nodeSignals: readonly NodeSignal[];
  readonly nodeRepairs: readonly NodeRepairs[];
  readonly autoscalers: readonly Autoscaler[];
  readonly schedulerDialects: readonly SchedulerDialect[];
  readonly draPlugins: readonly DraPlugins[];
  readonly logSignatures: readonly LogSignature[];
  readonly logLinks: readonly LogLink[];
  readonly normalEvents: readonly NormalEvents[];
  readonly rollouts: readonly RolloutSource[];
  readonly supportingPods: readonly SupportingPods[];
  readonly manifests: readonly ManifestReader[];
  readonly preflightSteps: readonly PreflightStep[];
  readonly nodePools: readonly NodePools[];
  readonly gpuDevices: readonly GpuDevices[];
  readonly specEchoes: readonly SpecEcho[];
}

/** For a kind whose status repeats the spec that was acted on, in fields that are too secret to be cached. */
export interface SpecEcho {
  readonly kind: Kind;
  /** Given the whole object as a gate has just read it: why its status is of an earlier spec. It must quote no value. */
  readonly whyBehind: (object: KubeObject) => string | undefined;
}

/** How far an unready pod has come. */
export type PodStage =
  | "gated"
  /** No scheduler has said anything. */
  | "unplaced"
  | "unschedulable"
  /** On a node, and no container has started or failed to. */
  | "preparing"
  /** An init container runs. */
  | "initializing"
  /** Its containers run, and are not ready. */
  | "starting"
  /** A container ran and failed. */
  | "crashing"
  /** A container cannot be started: its image or its configuration is at fault. */
  | "misconfigured";

/** An unready pod on a healthy node or on none, with what its own fields say. */
export interface StuckPod extends Identity {
  readonly stage: PodStage;
  readonly nodeName: string | undefined;
  readonly gates: readonly string[];
  /** The container that the finding is about, if it is about one. */
  readonly container: string | undefined;
  /** It was ready, with the containers that still run. */
  readonly wasReady: boolean;
  /** What the scheduler said, in full; empty unless `unschedulable`. */
  readonly schedulerMessage: string;
  readonly finding: Finding;
}

/**
 * Leads from an unready pod to whatever holds it up in another system: returns the pod's finding with its blockers,
 * or undefined if this link does not apply. A link never makes a pod ready. It may call one `suspended`, without
 * blockers, to say that it is unready by design: no deadline then runs, and no owner is held to it.
 */
export type PodLink = (pod: StuckPod, view: ReadinessView) => Finding | undefined;

/** The same for a pod whose phase is `Failed`. The first answer wins. */
export type FailedPodLink = (pod: Identity, finding: Finding, view: ReadinessView) => Finding | undefined;

export interface OrderedPodLink {
  /** One of `linkOrder`, or a number between two of them. */
  readonly order: number;
  readonly link: PodLink;
}

/** What a pod needs, in the order in which it needs it. Until it has one thing, the later ones explain nothing. */
export const linkOrder = {
  gang: 100,
  admission: 200,
  queue: 250,
  nodeStack: 300,
  devices: 400,
  volumes: 500,
  fit: 550,
  node: 600,
  /** For links that blame nothing, and only add to what the pod says. */
  remarks: 700,
} as const;

/**
 * Leads from any object that waits, and has no pod or other child to blame, to what holds it back in another system.
 * Returns its finding with the blockers, or undefined if this link does not apply. One that is `atFault` is left alone.
 */
export type OwnerLink = (owner: Identity, finding: Finding, view: ReadinessView) => Finding | undefined;

/** What the owner of these pods should mention, even if they are ready. */
export type PodWarnings = (pods: Query, view: ReadinessView) => readonly string[];

/** What some of a node's conditions, taints or labels mean. */
export interface NodeSignal {
  /**
   * Undefined if the node does not show it. A finding that is `ready` only adds its warnings to the node.
   * Every pod's verdict rests on its node's, so this may read the fields of pods and never their verdicts.
   */
  readonly find: (node: Identity, view: ReadinessView) => Finding | undefined;
  /** Whether the fault explains why this pod on the node is unready. If not, the pod only warns of it. */
  readonly explains?: (pod: StuckPod, view: ReadinessView) => boolean;
  /** Whether this pod on the node, ready or not, should warn of the fault. By default all do. */
  readonly concerns?: (pod: Identity, view: ReadinessView) => boolean;
}

/** One thing that is wrong with a node, and what the node would offer without it. */
export interface Repair {
  /** What to blame: the Node, or a Pod or DaemonSet that should serve it. */
  readonly cause: Verdict;
  /** It is expected to pass with nobody's help, so that waiting can help. */
  readonly returns: boolean;
  /** The keys of the taints that would go. `cordonTaint` stands for a cordon. */
  readonly lifts?: readonly string[] | undefined;
  /**
   * What would be allocatable of these resources, in whole units. `Infinity` where the amount is not known.
   * A key such as `rdma/*` stands for every resource with that prefix of which the node has none.
   */
  readonly restores?: Readonly<Record<string, number>> | undefined;
}

/**
 * What keeps pods off the node; nothing for a healthy one. A pod without a node is blamed on a repair only if it would
 * fit there once all are made, and needs this one. It may ask for the verdicts of Nodes and of DaemonSets' pods only.
 */
export type NodeRepairs = (node: Identity, view: ReadinessView) => readonly Repair[];

/** Something that adds nodes for pods that have none. */
export interface Autoscaler {
  /** Whether the cluster shows signs of it. A new pod that fits nowhere then gives it time to speak. */
  readonly isPresent: (view: ReadinessView) => boolean;
  /** What it last said of an unschedulable pod: the pod's finding, or only words to quote beside the scheduler's. */
  readonly wordOn: (pod: StuckPod, view: ReadinessView) => Finding | string | undefined;
}

/** A root cause whose log shows a well-known fault. */
export interface LogClue {
  readonly pod: Identity;
  readonly class: string;
  /** Those that are quoted. */
  readonly lines: readonly string[];
}

/** Leads from a log to what the container may have died for want of. Those that are unready are blamed in its place. */
export type LogLink = (clue: LogClue, view: ReadinessView) => readonly Verdict[];

/** How a scheduler words its refusals. */
export interface SchedulerDialect {
  /** Nothing need be broken: the pod would fit once others make room. */
  readonly shortage: RegExp;
  /** No node offers the pod enough GPUs, whether they are taken or not advertised at all. */
  readonly gpuShortage?: RegExp;
  /** No node has the devices that the pod claims, whether they are taken or not published at all. */
  readonly deviceShortage?: RegExp;
  /** It counts claimed GPUs like those of a device plugin, so its `gpuShortage` may be about either. */
  readonly countsClaimedGpus?: boolean;
}

/** Whoever runs the kubelet plugins of DRA drivers. `driver` is a name such as `gpu.nvidia.com`. */
export interface DraPlugins {
  /** The Nodes that should have a plugin. */
  readonly nodes: Query;
  /** The driver's plugin pods that are not ready. */
  unreadyPods(driver: string): Query;
  /** What keeps the driver's plugin from running on the node. Undefined if nothing known does. */
  blockerOn(node: string, driver: string, view: ReadinessView): Verdict | undefined;
  /** The log of the driver's plugin on the node. */
  logOn?(node: string, driver: string, view: ReadinessView): LogSource | undefined;
  /** What should run the driver's plugin, if it has a pod on no node at all. */
  withoutPods(driver: string, view: ReadinessView): Verdict[];
}

/** A sort of Normal Event that rules read. Warning Events are always there. Each sort costs a watch of its own. */
export interface NormalEvents {
  readonly about: Kind;
  /** The API server can select one reason. With several, it sends all Normal Events about the kind. */
  readonly reasons: readonly [string, ...string[]];
  /** Only those whose message has these words. */
  readonly containing?: string;
  /** Rules count them, so all are kept and not only the newest about each object. */
  readonly counted?: true;
}
