/** Names one object in one cluster. `namespace` is empty for cluster-scoped kinds. */
export interface Ref {
  readonly cluster: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export type State = "ready" | "progressing" | "failing" | "suspended" | "terminating" | "unknown";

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
}

/** Where the time goes while something is not ready. `unseen` is time in which Muster could not tell. */
export type Phase = "queued" | "scheduling" | "pulling" | "starting" | "other" | "unseen";

/** A change of an object's state, phase or kind of root cause. */
export interface Transition {
  /** When Muster saw it, in RFC 3339. */
  readonly at: string;
  readonly status: Status;
  /** Absent when ready. */
  readonly phase?: Phase;
}

/** A stretch of not being ready. */
export interface Recovery {
  readonly began: string;
  /** Empty while it lasts. */
  readonly ended: string;
  /** It had begun before Muster first saw the object, so `began` is later than the truth. */
  readonly partial: boolean;
  /** Those in which any time was spent, in the order in which a pod passes them. */
  readonly phases: readonly { readonly phase: Phase; readonly seconds: number }[];
}

export interface History extends Status {
  /** The most recent ones, oldest first. */
  readonly transitions: readonly Transition[];
  /** The current one, or else the last. Absent if the object has always been seen ready. */
  readonly recovery?: Recovery;
}

/** What a controller would do to one object. */
export interface Change {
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
}

/** A controller's refusal, conflict or failure. */
export interface PlanNote {
  readonly controller: string;
  readonly ref: Ref;
  /** Stable CamelCase. */
  readonly reason: string;
  readonly message: string;
}

export interface Plan {
  /** One per object, sorted by cluster, then controller by controller in the order in which they would be made. */
  readonly changes: readonly Change[];
  readonly notes: readonly PlanNote[];
  /** The selected clusters that could not answer in full. */
  readonly unsynced: readonly string[];
}

export interface KindInfo {
  readonly group: string;
  readonly kind: string;
  /** `unserved`: the cluster lacks the kind, which is normal. `omitted`: the dump does not cover it. */
  readonly state: "syncing" | "synced" | "unserved" | "omitted" | "forbidden" | "unreachable";
  readonly message: string;
  readonly objects: number;
}

export interface ClusterInfo {
  readonly name: string;
  /** `degraded`: some kinds cannot be seen. `unreachable`: none can. */
  readonly state: "syncing" | "synced" | "degraded" | "unreachable";
  readonly message: string;
  readonly kinds: readonly KindInfo[];
  /** For a dump that records when it was taken: that moment, which is then the time of its verdicts. Else empty. */
  readonly takenAt: string;
  readonly labels: Readonly<Record<string, string>>;
  /** The API server's URL. Empty for a dump. */
  readonly server: string;
  /** When it last answered, in RFC 3339. Empty if it never has. */
  readonly lastContact: string;
  /** The resources that Muster may not list and watch, such as `podcliques.grove.io`. */
  readonly missingPermissions: readonly string[];
}
