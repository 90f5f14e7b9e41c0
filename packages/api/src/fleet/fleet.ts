import type {
  ClusterInfo,
  Comparison,
  Explanation,
  FleetCause,
  Forecast,
  GpuPool,
  History,
  Plan,
  Ref,
  Status,
  Transitions,
} from "./model.js";

/** One object. Cluster and namespace may be left out as long as only one object fits. */
export interface Target {
  readonly cluster?: string;
  /** As forgiving as kubectl: any case, plural, short name, `kind.group`. */
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
}

/** Whatever is left out or empty matches everything. */
export interface Filter {
  readonly clusters?: readonly string[];
  /** Selects clusters by their labels, in kubectl's syntax. */
  readonly clusterSelector?: string;
  /** Without a kind, only top-level objects match. */
  readonly kind?: string;
  readonly namespace?: string;
  readonly name?: string;
  /** In kubectl's syntax. */
  readonly labelSelector?: string;
  readonly notReady?: boolean;
}

/** Whatever is left out or empty matches everything. */
export interface PlanFilter {
  readonly clusters?: readonly string[];
  readonly clusterSelector?: string;
  readonly namespace?: string;
  readonly controllers?: readonly string[];
}

/** Only top-level objects have transitions. `notReady` keeps those to a state other than ready. */
export interface TransitionFilter extends Filter {
  /** How far to look back. By default, as far as Muster remembers. */
  readonly sinceSeconds?: number;
}

export interface GpuFilter extends Pick<Filter, "clusters" | "clusterSelector"> {
  /** Also count them for each node. */
  readonly byNode?: boolean;
}

/** A Kubernetes object as somebody wrote it. */
export interface Manifest {
  readonly apiVersion: string;
  readonly kind: string;
  /** Without a namespace, it is in `default` if its kind has one. */
  readonly metadata: { readonly name: string; readonly namespace?: string; readonly [field: string]: unknown };
  readonly [field: string]: unknown;
}

export interface PreflightRequest extends Pick<Filter, "clusters" | "clusterSelector"> {
  /** In the order in which they would be applied. Secrets and ConfigMaps among them are neither sent nor read. */
  readonly manifests: readonly Manifest[];
}

/** Some objects, of which every selected cluster must have at least one. Without a kind: workloads, with or without GPUs. */
export type ObjectSelection = Pick<Filter, "kind" | "namespace" | "name" | "labelSelector">;

/** What must be there and ready, in every selected cluster. */
export interface GateRequest extends Pick<Filter, "clusters" | "clusterSelector"> {
  /** Secrets, ConfigMaps, CRDs and hooks among them are neither sent nor read. */
  readonly manifests?: readonly Manifest[];
  /** Fields in which an object may differ from its manifest, such as `spec.template.spec.containers[*].image`. */
  readonly ignoredFields?: readonly string[];
  /** These are waited for whatever their spec. */
  readonly objects?: readonly ObjectSelection[];
}

export interface CompareOptions extends CallOptions {
  /** Select by label only once the watches have caught up, which takes a second or two. */
  readonly current?: boolean;
}

export interface Listing<T> {
  readonly items: readonly T[];
  /** The selected clusters that could not answer in full. */
  readonly unsynced: readonly string[];
}

export type WatchEvent =
  | { readonly type: "status"; readonly status: Status }
  /** The object is gone, or no longer matches the filter. */
  | { readonly type: "removed"; readonly ref: Ref }
  /** The current state has been sent. Comes again whenever `unsynced` changes. */
  | {
      readonly type: "synced";
      readonly unsynced: readonly string[];
      /** From a client that has lost its server and is trying again: why. `unsynced` is then never empty. */
      readonly disconnected?: string;
    };

export interface CallOptions {
  readonly signal?: AbortSignal;
}

export interface CauseOptions extends CallOptions {
  /** False to have no log read for this answer. True does not make a Muster read logs that was not told to. */
  readonly logs?: boolean | undefined;
}

export interface WaitOptions extends CallOptions {
  /** Accept no verdict on a generation before this one. */
  readonly minGeneration?: number;
}

/**
 * Everything that can be asked of Muster, whether the clusters are in this thread, in workers or behind gRPC.
 * Failures are `FleetError`s. Aborting a call frees all that it holds and fails it as `cancelled`, or as
 * `deadline-exceeded` if the signal timed out.
 */
export interface Fleet {
  listClusters(options?: CallOptions): Promise<readonly ClusterInfo[]>;
  /** Sorted by cluster, namespace, kind, name and API version, bytewise. */
  listStatuses(filter: Filter, options?: CallOptions): Promise<Listing<Status>>;
  /** The root causes of the objects that match, worst first. */
  listCauses(filter: Filter, options?: CauseOptions): Promise<Listing<FleetCause>>;
  getStatus(target: Target, options?: CallOptions): Promise<Status>;
  explain(target: Target, options?: CauseOptions): Promise<Explanation>;
  /** What has happened to a top-level object, as far as this Muster has seen it. One that was deleted lately has one too. */
  getHistory(target: Target, options?: CallOptions): Promise<History>;
  /** What has happened to the objects that match, also to those that have been deleted since. */
  listTransitions(filter: TransitionFilter, options?: CallOptions): Promise<Transitions>;
  /** The current state, a `synced` marker, then changes. For a slow reader they are merged per object. */
  watchStatuses(filter: Filter, options?: CallOptions): AsyncIterable<WatchEvent>;
  /**
   * Yields the status whenever it changes, and ends after the first that is ready.
   * Reads the object's generation from the cluster first, so it never answers for an earlier one.
   */
  waitReady(target: Target, options?: WaitOptions): AsyncIterable<Status>;
  /** What the controllers would change, whether or not they are managed. It changes nothing. */
  plan(filter: PlanFilter, options?: CallOptions): Promise<Plan>;
  /** Sorted by cluster, product and resource. */
  listGpus(filter: GpuFilter, options?: CallOptions): Promise<Listing<GpuPool>>;
  /** Whether each workload of the manifests would come up in each cluster. It changes nothing. */
  preflight(request: PreflightRequest, options?: CallOptions): Promise<Listing<Forecast>>;
  /** Whether each cluster has a gate's objects, and holds its manifests. `waitAll` adds whether they are ready. */
  compare(request: GateRequest, options?: CompareOptions): Promise<Listing<Comparison>>;
}
