/** A Kubernetes object as it travels: parsed JSON. Only its identity has been checked; selections check the rest. */
export interface KubeObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly uid?: string;
    readonly resourceVersion?: string;
    readonly [field: string]: unknown;
  };
  readonly [field: string]: unknown;
}

/** Where an object is, within its kind. `namespace` is empty for cluster-scoped kinds. */
export interface Address {
  readonly namespace: string;
  readonly name: string;
}

/** What every selection includes without asking. */
export interface Identity {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: Address & { readonly uid: string };
}

/** How the API server knows a kind. */
export interface Resource {
  /** Empty for the core group. */
  readonly group: string;
  readonly kind: string;
  readonly plural: string;
  /** The versions that can be understood, best first. */
  readonly versions: readonly [string, ...string[]];
  readonly namespaced: boolean;
  readonly shortNames?: readonly string[];
  /** Only objects that match are of interest, such as `type=Warning`. */
  readonly fieldSelector?: string;
  /** Only objects that have this label are of interest. An API server takes any label selector here. */
  readonly withLabel?: string;
  /** `plural` and `namespaced` are guesses, for discovery to correct. */
  readonly guessed?: boolean;
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isKubeObject(value: unknown): value is KubeObject {
  if (!isRecord(value) || !isRecord(value.metadata)) return false;
  const { name, namespace, uid, resourceVersion } = value.metadata;
  return (
    [value.apiVersion, value.kind, name].every((field) => typeof field === "string" && field !== "") &&
    [namespace, uid, resourceVersion].every((field) => field === undefined || typeof field === "string")
  );
}

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

export function apiVersionOf({ group, versions }: Resource, version: string = versions[0]): string {
  return group === "" ? version : `${group}/${version}`;
}

/** `Deployment.apps`, or `Pod`. Without the version, since all versions show the same objects. */
export function kindId(of: { kind: string; group: string } | { kind: string; apiVersion: string }): string {
  const group = "apiVersion" in of ? groupOf(of.apiVersion) : of.group;
  return group === "" ? of.kind : `${of.kind}.${group}`;
}

/** The usual plural of a kind, for when no API server can be asked. */
export function pluralOf(kind: string): string {
  const singular = kind.toLowerCase();
  if (singular === "endpoints") return singular;
  if (/[^aeiou]y$/.test(singular)) return `${singular.slice(0, -1)}ies`;
  return /(?:[sxz]|[cs]h)$/.test(singular) ? `${singular}es` : `${singular}s`;
}

export function keyOf({ namespace = "", name }: { namespace?: string | undefined; name: string }): string {
  // Caches keep their keys. A template would give a string of pieces, which takes half as much room again.
  return [namespace, name].join("/");
}

export function identityOf({ apiVersion, kind, metadata }: KubeObject): Identity {
  return {
    apiVersion,
    kind,
    metadata: { name: metadata.name, namespace: metadata.namespace ?? "", uid: metadata.uid ?? "" },
  };
}
