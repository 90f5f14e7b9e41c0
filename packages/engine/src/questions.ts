import type { Address, KubeObject, Resource } from "@muster/predicates";
import type { Comparison, Explanation, Forecast } from "@muster/readiness";
import type { AlertReport, BlockingFault, ClusterGpus, Diagnosis, ObjectRef, Release } from "@muster/readiness/rules";
import type { ClusterPlan, PlanFilter } from "./control.js";
import type { Labelled } from "./evidence/gate.js";
import type { RowFilter } from "./row-filter.js";

/** Objects of one kind. */
export interface Scope extends Partial<Address> {
  readonly resource: Resource;
}

export interface Located extends Address {
  readonly resource: Resource;
}

export interface EvidenceWanted {
  /** False to read no log. */
  readonly logs?: boolean | undefined;
}

/** What can be asked of a cluster. Arguments and answers are plain data, so it may well live in another thread. */
export interface Questions {
  /** Undefined if there is no such object. */
  explain(object: Located & EvidenceWanted, signal: AbortSignal): Promise<Explanation | undefined>;
  /** The root causes of the objects that match: top-level ones, unless a resource is given. */
  faults(
    filter: RowFilter & EvidenceWanted & { readonly resource?: Resource | undefined },
    signal: AbortSignal,
  ): Promise<BlockingFault[]>;
  /** Undefined until everything has been listed. */
  alerts(nothing: undefined, signal: AbortSignal): Promise<AlertReport | undefined>;
  /** For the first objects of causes that `alerts` has just given. */
  diagnose(what: { readonly objects: readonly ObjectRef[] }, signal: AbortSignal): Promise<(Diagnosis | undefined)[]>;
  addresses(resource: Resource, signal: AbortSignal): Promise<Address[]>;
  discover(nothing: undefined, signal: AbortSignal): Promise<readonly Resource[]>;
  /** Asks the API server, not the cache. */
  confirm(object: Located, signal: AbortSignal): Promise<{ uid: string; generation: number } | undefined>;
  /** Whether the object is ready once the watches that its verdict rests on have caught up with `agoMs` ago. */
  readyWhenCaughtUp(object: Located & { readonly agoMs: number }, signal: AbortSignal): Promise<boolean>;
  /** Answered after every batch that is due, also those that a pause of the thread has made so. */
  flush(nothing: undefined, signal: AbortSignal): Promise<void>;
  plan(filter: PlanFilter, signal: AbortSignal): Promise<ClusterPlan>;
  gpus(wanted: { readonly byNode: boolean }, signal: AbortSignal): Promise<ClusterGpus>;
  preflight(what: { readonly manifests: readonly KubeObject[] }, signal: AbortSignal): Promise<Forecast[]>;
  /** Asks the API server whether it holds each manifest. */
  compare(release: Release, signal: AbortSignal): Promise<Comparison[]>;
  workloads(labelled: Labelled, signal: AbortSignal): Promise<Comparison[]>;
  /** Whether the watches of this kind, or else of all workloads, have brought every write so far. */
  catchUp(resource: Resource | undefined, signal: AbortSignal): Promise<boolean>;
}
