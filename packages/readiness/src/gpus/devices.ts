import type { View } from "@muster/predicates";

/** One GPU, or one partition of it, that is no allocatable resource of its node. */
export interface GpuDevice {
  readonly node: string;
  readonly product: string;
  /** What pods ask for, such as a DRA driver's name. */
  readonly resource: string;
  readonly healthy: boolean;
  readonly inUse: boolean;
  /** The uids of the pods that use it. */
  readonly pods: readonly string[];
}

/** GPUs that are handed out by other means than a device plugin. It is asked only on request. */
export type GpuDevices = (view: View) => {
  readonly devices: readonly GpuDevice[];
  /** How many are asked for and not allocated, by `resource`. */
  readonly wanted: Readonly<Record<string, number>>;
  /** False if there may be more devices than these. */
  readonly complete: boolean;
};
