// What passes between the fleet page and its server. They are built together, so this is no stable interface.
import type { Listing } from "./fleet.js";
import type { ClusterInfo, FleetCause, GpuPool, Plan, Ref, Status } from "./model.js";

/** `lastContact` is empty unless the cluster is unreachable. */
export interface ClusterSummary extends Pick<
  ClusterInfo,
  "name" | "state" | "message" | "takenAt" | "labels" | "lastContact"
> {
  readonly isDump: boolean;
}

/** Replaces the root causes of one cluster. */
export interface ClusterCauses {
  readonly cluster: string;
  readonly causes: readonly FleetCause[];
  /** Why there are none to be had. */
  readonly failure?: string;
}

/** What has changed since the previous one. With only `now`, it is a heartbeat. */
export interface PageUpdate {
  /** The server's time in milliseconds, since the browser's may be wrong. */
  readonly now: number;
  readonly statuses?: readonly Status[];
  readonly removed?: readonly Ref[];
  readonly clusters?: readonly ClusterSummary[];
  readonly removedClusters?: readonly string[];
  readonly causes?: readonly ClusterCauses[];
  /** The plural and the short names of each kind, for all clusters together. */
  readonly aliases?: Readonly<Record<string, readonly string[]>>;
  /** Who is signed in. Comes first, unless nobody is asked. */
  readonly user?: string;
  /** Comes once, when every cluster and status has been sent. */
  readonly complete?: true;
}

/** The plan for an object's namespace, with the object's own changes first. */
export interface PagePlan extends Plan {
  /** How many changes were left out. */
  readonly omitted: number;
}

/** Of a pool's nodes, only those with GPUs that are lost or unhealthy. */
export type PageGpus = Listing<GpuPool>;
