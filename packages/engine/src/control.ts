// What a cluster knows of its controllers. They are in `@muster/engine/control`, which is loaded only when needed.
import type { Source } from "@muster/kube/source";
import type { Selection } from "@muster/predicates";
import type { PlannedChange, PlanNote } from "@muster/readiness";
import type { Catalog, Place } from "@muster/readiness/rules";
import type { Table } from "./cache/table.js";
import type { Logger } from "./observability.js";
import type { WorkQueue } from "./queue.js";
import type { Reflectors } from "./reflectors.js";
import type { Counts } from "./statistics.js";
import type { Store } from "./store.js";

/** Whatever is left out or empty matches everything. */
export interface PlanFilter {
  readonly namespace?: string | undefined;
  readonly controllers?: readonly string[] | undefined;
}

export interface ClusterPlan {
  readonly changes: readonly PlannedChange[];
  readonly notes: readonly PlanNote[];
  /** False if something that a planner needed could not be seen. */
  readonly complete: boolean;
}

export interface Control {
  /** What the controllers would change, managed or not. */
  plan(filter: PlanFilter, signal: AbortSignal): Promise<ClusterPlan>;
  /** Resolves when the managed controllers have had their say on what is known now. */
  settled(signal: AbortSignal): Promise<void>;
  /** Starts no more writes. With a lease, it resolves when those on their way have been answered or have timed out. */
  drain(): Promise<void>;
  close(): void;
}

/** A cluster's controllers before they start, since its cache must first know what they read. */
export interface PreparedControl {
  readonly selections: readonly Selection<unknown>[];
  start(parts: ClusterParts): Control;
}

export interface ClusterParts {
  readonly place: Place;
  readonly catalog: Catalog;
  readonly source: Source;
  readonly store: Store;
  readonly queue: WorkQueue;
  readonly reflectors: Reflectors;
  /** Those of the readiness rules. */
  readonly tables: readonly Table[];
  readonly logger: Logger;
  readonly counts: Counts;
}
