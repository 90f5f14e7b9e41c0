import type { Resource } from "@muster/predicates";
import type { LimitFunction } from "p-limit";
import type { AbsentKinds } from "../discovery/absent-kinds.js";
import type { Discovery } from "../discovery/discovery.js";
import type { Client } from "../http/client.js";
import type { Prune } from "../source.js";
import type { Timings } from "../timings.js";
import type { Heartbeat } from "./heartbeat.js";

export interface WatchProgress {
  /** Zero for a watch that keeps up, and for a quiet one. */
  readonly lagMs: number;
  catchUp(since: number, signal: AbortSignal): Promise<boolean>;
}

/** What the kinds of one cluster share. */
export interface Cluster {
  readonly client: Client;
  readonly discovery: Discovery;
  readonly absentKinds: AbsentKinds;
  readonly heartbeat: Heartbeat;
  /** With the `kindId` of each. A kind has several if it is followed in several namespaces. */
  readonly watches: Map<WatchProgress, string>;
  readonly timings: Timings;
  readonly pageSize: number;
  readonly followsSecrets?: boolean;
  /** Tells its values from other clusters' in the decoder's pool. */
  readonly salt: number;
  /** Bounds the pages in flight. */
  readonly pageSlots: LimitFunction;
  /** The pages that have arrived and are not yet read. */
  backlog: number;
  /** Resolves when it may make its first lists. */
  mayStart(): Promise<void>;
}

/** One kind in one cluster. */
export interface WatchTarget {
  readonly cluster: Cluster;
  readonly resource: Resource;
  readonly prune: Prune;
  /** The server is to send nothing of an object but its metadata. */
  readonly metadataOnly?: boolean;
}
