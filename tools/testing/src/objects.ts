/** JSON that a test reaches into without ceremony. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loose = any;

/** An object as a test writes it. */
export interface Manifest {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: Readonly<Record<string, Loose>> & { readonly name?: string; readonly namespace?: string };
  readonly [field: string]: Loose;
}

/** An object as the API server returns it. */
export interface ApiObject extends Manifest {
  readonly metadata: Manifest["metadata"] & {
    readonly name: string;
    readonly uid: string;
    readonly resourceVersion: string;
    readonly generation?: number;
    readonly deletionTimestamp?: string;
  };
}

export interface TypeRef {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string | undefined;
}

/** An object, or just its address. A missing namespace is `default`, where the kind has namespaces. */
export type ObjectRef = Manifest | (TypeRef & { readonly name: string });
