import type { OwnerReference } from "../owner.js";
import type { DefaultImages } from "./images.js";
import type { Spec } from "./spec.js";

/** Best first. */
export const draVersions = ["v1", "v1beta2", "v1beta1"] as const;
export type DraVersion = (typeof draVersions)[number];

/** What the operands depend on, apart from the GPUCluster. */
export interface GpuClusterOptions {
  /** Where the operands go. `gpu-operator` by default. */
  readonly namespace?: string | undefined;
  /** For what the spec leaves open. The spec has no field for the validator's image, so that one is always needed. */
  readonly images: DefaultImages;
  /** The version of `resource.k8s.io` to write. `v1` by default. */
  readonly draVersion?: DraVersion | undefined;
  /** The cluster serves ServiceMonitors. If not, a spec that asks for one gets none. */
  readonly serviceMonitors?: boolean | undefined;
  readonly openShift?: boolean | undefined;
}

/** All that a state is built from. */
export interface Context {
  readonly spec: Spec;
  readonly namespace: string;
  readonly images: DefaultImages;
  readonly draVersion: DraVersion;
  readonly serviceMonitors: boolean;
  readonly openShift: boolean;
}

export type Labels = Readonly<Record<string, string>>;

/** One of the objects that a GPUCluster calls for. */
export interface Operand {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly labels?: Labels;
    readonly annotations?: Labels;
    readonly ownerReferences?: readonly OwnerReference[];
  };
  readonly [field: string]: unknown;
}

/** Kubernetes leaves empty lists and maps out. */
export function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** For spreading into a list. */
export function when<T>(condition: boolean | undefined, ...items: T[]): T[] {
  return condition ? items : [];
}
