/** A user, as Kubernetes describes one. */
export interface Identity {
  readonly user: string;
  readonly uid?: string;
  readonly groups: readonly string[];
  readonly extra?: Readonly<Record<string, readonly string[]>>;
}

/** Leave to `get` a resource of the group `muster.dev`. What is left out stands for all. */
export interface Right {
  /**
   * `clusters`: to know of a cluster, and whether it is in sync. `statuses`: to see its objects. `logs`: and their logs.
   * `specs`: and to compare manifests with them.
   */
  readonly resource: "clusters" | "statuses" | "logs" | "specs";
  readonly cluster?: string;
  readonly namespace?: string;
}

/** A TokenReview. Undefined for a token that is not accepted; it rejects only if there is no answer. */
export type ReviewToken = (token: string, signal: AbortSignal) => Promise<Identity | undefined>;

/** A SubjectAccessReview. It rejects only if there is no answer. */
export type ReviewAccess = (identity: Identity, right: Right, signal: AbortSignal) => Promise<boolean>;
