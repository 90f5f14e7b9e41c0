import type { PlannedChange, PlanNote, State, Status } from "../generated/results.js";

export type * from "../generated/results.js";
export type { PlannedChange as Change };

/** Where the time goes while something is not ready. `unseen` is time in which Muster could not tell. */
export type Phase = "queued" | "scheduling" | "pulling" | "starting" | "other" | "unseen";

/** A change of an object's state, phase or kind of root cause. */
export interface Transition {
  /** When Muster saw it, in RFC 3339. */
  readonly at: string;
  readonly status: Status;
  /** Absent when ready. */
  readonly phase?: Phase;
  /**
   * `deleted`: the status is `terminating`, with the reason `Deleted`.
   * `recreated`: a new object has the name, and the earlier transitions are its predecessor's.
   */
  readonly event?: "deleted" | "recreated";
  /** Absent for the first that Muster has of the object. */
  readonly previousState?: State;
}

/** What has happened in the fleet. */
export interface Transitions {
  /** Oldest first. */
  readonly items: readonly Transition[];
  /** The selected clusters that could not answer in full. */
  readonly unsynced: readonly string[];
  /** The clusters whose record does not reach back as far as was asked, and when it starts, in RFC 3339. */
  readonly starts: readonly { readonly cluster: string; readonly at: string }[];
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
  /** When Muster saw the object go, in RFC 3339. Absent while it exists. */
  readonly deletedAt?: string;
}

export interface Plan {
  /** One per object, sorted by cluster, then controller by controller in the order in which they would be made. */
  readonly changes: readonly PlannedChange[];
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
  /** How far its watch is behind the API server: 0 if it keeps up or is quiet. Absent if it is not being watched. */
  readonly lagSeconds?: number;
  /** What else kubectl takes for it: its plural, then its short names. Absent from an older server. */
  readonly aliases?: readonly string[];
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
  /** When it last answered, in RFC 3339. Empty if it never has. A 401 or a server error does not count. */
  readonly lastContact: string;
  /** The resources that Muster may not list and watch, such as `podcliques.grove.io`. */
  readonly missingPermissions: readonly string[];
  /** The GPU pods that nothing controls, and that are therefore under no top-level object. Absent if there are none. */
  readonly barePods?: { readonly ready: number; readonly total: number };
  /** The greatest `lagSeconds` of its kinds. Absent if none has one. */
  readonly lagSeconds?: number;
}
