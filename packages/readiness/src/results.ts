// The results that every interface gives: `evaluate`, the command's JSON and the gRPC client. @muster/api installs
// without this package, so its `generate` script copies this file: it must import nothing, and hold only types.

/** Names one object in one cluster. `namespace` is empty for cluster-scoped kinds. */
export interface Ref {
  readonly cluster: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export type State =
  | "ready"
  /** May clear by itself. */
  | "progressing"
  /** Needs a person. */
  | "failing"
  | "suspended"
  | "terminating"
  /** Cannot be seen, or not understood. */
  | "unknown";

export interface Status {
  readonly ref: Ref;
  readonly state: State;
  /** Computed from the children, never copied from the object's own status. */
  readonly ready: boolean;
  /** Stable CamelCase, for programs to branch on. */
  readonly reason: string;
  readonly message: string;
  /** The object's own status says the opposite of `ready`. Always false for built-in kinds. */
  readonly drift: boolean;
  /** The `metadata.generation` that was judged. */
  readonly generation: number;
  /** When the state began, in RFC 3339; empty if not known. */
  readonly since: string;
  /** Worth knowing, but with no bearing on `ready`. */
  readonly warnings: readonly string[];
  /** The worst root cause. Absent when ready. */
  readonly blocker?: Blocker;
  /** When `unknown`: the last verdict that Muster was sure of, and until when. */
  readonly lastKnown?: { readonly state: State; readonly at: string };
  /** True if it has lost its readiness three times in 15 minutes without being changed. */
  readonly flapping?: boolean;
  /** On workloads. */
  readonly serving?: Serving;
  /** On an Argo CD Application, a Flux Kustomization or a HelmRelease. */
  readonly release?: Release;
  /** Those that `statusLabels` in the configuration names, from the object or else its namespace. Absent if none. */
  readonly labels?: Readonly<Record<string, string>>;
  /** The parts of `message` and `warnings` that are not for a caller who may see only this namespace. */
  readonly mentions?: readonly Mention[];
}

/** What a release is judged from. */
export interface Release {
  /** The cluster of its members, if that is not its own. One of the two is given. */
  readonly destination?: { readonly name: string; readonly server: string };
  /** Those that have a readiness. */
  readonly members: readonly ReleaseMember[];
  /** One cluster cannot judge it, so its state was put together from the statuses of its members. */
  readonly judgedByFleet: boolean;
  /** What it says of itself, whatever its members do. */
  readonly own: ReleaseReport;
}

export interface ReleaseMember extends Omit<Ref, "cluster"> {
  /** Its kind has no rule, so it counts only if it is top-level in the destination. */
  readonly ifTopLevel: boolean;
}

export interface ReleaseReport {
  readonly state: State;
  readonly reason: string;
  readonly message: string;
  readonly warnings: readonly string[];
  /** The next command to run, quoted for a POSIX shell. */
  readonly hint: string;
  /** Whether its status claims that the whole release is ready. Absent if it claims nothing. */
  readonly claimsReady?: boolean;
}

/** A part of a text that was taken from outside its object's namespace: another object's name, or its words. */
export interface Mention {
  readonly text: string;
  /** Where it is from. Empty for a cluster-scoped object, and for Muster's connection to the cluster. */
  readonly namespace: string;
}

/** GPU-holding replicas of any revision that can answer now, of those wanted. A multi-node group counts as one. */
export interface Serving {
  readonly ready: number;
  readonly desired: number;
  /** It cannot answer at all, as when a part that it needs has no ready replica. */
  readonly down: boolean;
}

export interface Blocker {
  /** May name an object that does not exist. */
  readonly ref: Ref;
  readonly reason: string;
  readonly message: string;
  /** Nothing is broken: it waits for GPUs or quota to come free. */
  readonly waitsForCapacity: boolean;
  /** The parts of `message`, and of a hint, that are not for a caller who may see only this namespace. */
  readonly mentions?: readonly Mention[];
}

/** The lines of a container's log, or of its termination message, that decide. Secrets are masked. */
export interface LogQuote {
  readonly container: string;
  /** A well-known fault, in stable CamelCase. Empty if the lines show none. */
  readonly class: string;
  /** At most 6, and 2,000 characters. Empty for a caller who may not read logs. */
  readonly lines: readonly string[];
  /** The container's. */
  readonly image: string;
  /** How far a container that shows no error has come: `loading weights, 63 %`. */
  readonly progress?: string;
  /** Whose log it is, if not the cause's own. */
  readonly pod?: Ref;
}

/** One fault, which one or several objects have. */
export interface Fault extends Blocker {
  readonly state: State;
  /** The next command to run, quoted for a POSIX shell, or the thing to change. */
  readonly hint: string;
  /** How many objects have this very fault, `ref` included. */
  readonly count: number;
  /** The others of them, up to 100. */
  readonly alike: readonly Ref[];
  /** What the log says. */
  readonly log?: LogQuote;
  /** The logs that led here: those of pods that fail for want of it. */
  readonly victimLogs?: readonly LogQuote[];
  /** Why a log was not read. */
  readonly logNote?: string;
}

export interface Cause extends Fault {
  /** The other top-level objects with the same cause. */
  readonly alsoBlocks: readonly Ref[];
}

export interface FleetCause extends Fault {
  /** The top-level objects that it keeps from being ready. */
  readonly blocks: readonly Ref[];
}

export interface StatusTree extends Status {
  /** How many siblings with the same fault this node stands for, itself included. */
  readonly count: number;
  /** Its children are left out, because the same subtree comes earlier in the tree. */
  readonly repeated: boolean;
  /** What it waits for, worst first. */
  readonly children: readonly StatusTree[];
}

export interface Explanation extends Status {
  /** Ranked, deepest first. Empty when ready. */
  readonly rootCauses: readonly Cause[];
  readonly children: readonly StatusTree[];
  /** What changed shortly before, nearest to the worst root cause first. Absent if nothing did. */
  readonly rollouts?: readonly Rollout[];
  /** For a Node that has GPUs. */
  readonly gpus?: readonly GpuCounts[];
  /** For a Node: what runs on it, with most GPUs first. DaemonSets without GPUs are left out. */
  readonly workloads?: readonly NodeWorkload[];
}

/** A change to a workload's pods, during or soon after which something is not ready. It need not be the cause. */
export interface Rollout {
  /** The workload, which may be another's, such as the DaemonSet of a GPU driver. */
  readonly ref: Ref;
  /** The top of its owners, or itself: where to undo the change. */
  readonly owner: Ref;
  /** When it began, in RFC 3339. Empty if not known. */
  readonly at: string;
  /** The revisions' numbers, or else their hashes. Empty if not known. */
  readonly from: string;
  readonly to: string;
  /** `from` is the last revision that served. If false, nothing tells, and it is the one before `to`. */
  readonly fromServed: boolean;
  /** At most 20. */
  readonly differences: readonly Difference[];
  /** How many more there are. */
  readonly omitted: number;
  /** Why there are none. Empty if there are. */
  readonly note: string;
  /** The annotation `kubernetes.io/change-cause`, masked. */
  readonly changeCause: string;
  /** The label `helm.sh/chart`, and what it was before if that is known and differs. */
  readonly chart: string;
  readonly previousChart: string;
  /** The way back: a command, quoted for a POSIX shell, or the thing to change. */
  readonly undo: string;
}

/** One setting in which two revisions' pods differ. */
export interface Difference {
  /** Empty for the pod as a whole. If only pods of one role differ, the role comes first: `worker/vllm`. */
  readonly container: string;
  /** `image`, `command`, `args`, `resources`, `probe`, `placement`, `volume`, `mount`, `env`, `annotation` or `other`. */
  readonly field: string;
  /** Which one: a flag, a variable, `limits.memory`. Empty for an image, and for the words that belong to no flag. */
  readonly name: string;
  readonly change: "added" | "removed" | "changed";
  /** Masked, and cut to 200 characters. Both are empty for what is never shown, such as a variable's value. */
  readonly before: string;
  readonly after: string;
}

/** What a controller would do to one object. */
export interface PlannedChange {
  readonly action: "create" | "update" | "delete";
  readonly controller: string;
  readonly ref: Ref;
  /** The object that calls for it. */
  readonly subject: Ref;
  /** Why, in a few words. */
  readonly summary: string;
  /** Why it would not be made yet; empty if it would. */
  readonly held: string;
  /** The controller is in the cluster's `manage` list. */
  readonly managed: boolean;
  /** Lines of YAML that start with `+`, `-` or a space, with environment values hidden. Empty for a deletion. */
  readonly diff: string;
  /** The parts of `summary` and `held` that are not for a caller who may see only this namespace. */
  readonly mentions?: readonly Mention[];
}

/** A controller's refusal, conflict or failure. */
export interface PlanNote {
  readonly controller: string;
  readonly ref: Ref;
  /** Stable CamelCase. */
  readonly reason: string;
  readonly message: string;
  /** The parts of `message` that are not for a caller who may see only this namespace. */
  readonly mentions?: readonly Mention[];
}

export type Fits =
  | "now"
  /** Once others make room, or a node is added or mended. */
  | "later"
  /** Not without a change to the manifests or the cluster. */
  | "never"
  | "unknown";

/** Whether one workload of some manifests would come up in one cluster. */
export interface Forecast {
  readonly ref: Ref;
  readonly fits: Fits;
  /** For people, the weightiest first. */
  readonly reasons: readonly string[];
  /** The parts of `reasons` that are not for a caller who may see only this namespace. */
  readonly mentions?: readonly Mention[];
}

/** GPUs of one sort. `total` is `inUse`, `free` and `lost` together. */
export interface GpuCounts {
  /** Such as `NVIDIA-H100-80GB-HBM3`. Empty if not known. */
  readonly product: string;
  /** What pods ask for: `nvidia.com/gpu`, a MIG profile's resource, or the name of a DRA driver. */
  readonly resource: string;
  readonly total: number;
  readonly inUse: number;
  readonly free: number;
  /** Idle, and unhealthy or on a node that takes no pods. */
  readonly lost: number;
  /** Not offered by their node, whether or not a pod still holds them. */
  readonly unhealthy: number;
}

export interface NodeGpus extends GpuCounts {
  readonly node: string;
}

/** One cluster's GPUs of one sort. */
export interface GpuPool extends GpuCounts {
  readonly cluster: string;
  readonly mostFreeOnNode: number;
  /** By pods that have no node. Those that could use several products, or none, count in a pool without a product. */
  readonly wanted: number;
  /** Empty unless they were asked for. */
  readonly nodes: readonly NodeGpus[];
}

/** The topmost owner of some pods on a node, and what they hold there. */
export interface NodeWorkload {
  readonly ref: Ref;
  readonly pods: number;
  readonly gpus: number;
}

/** Whether one cluster has one of the objects that a gate asks for. It says nothing of readiness. */
export interface Comparison {
  /** Where a selection finds nothing, `name` is empty. */
  readonly ref: Ref;
  readonly outcome:
    /** It exists, and holds its manifest if there is one. */
    | "present"
    | "absent"
    /** It does not hold its manifest. */
    | "differs"
    /** It has no readiness, and is not waited for. */
    | "passed-over"
    | "unknown";
  /** It names fields, and never their values. */
  readonly message: string;
  /** Empty and 0 if the object was not read. */
  readonly uid: string;
  readonly generation: number;
  readonly warnings: readonly string[];
}
