import type { OwnerReference } from "../owner.js";
import type { Template } from "./input.js";

export interface TopologyRequest {
  readonly required?: string;
  readonly preferred?: string;
  readonly unconstrained?: boolean;
  readonly podIndexLabel?: string;
  readonly podSetGroupName?: string;
  readonly podSetSliceRequiredTopology?: string;
  readonly podSetSliceSize?: number;
  readonly podsetSliceRequiredTopologyConstraints?: readonly { readonly topology: string; readonly size: number }[];
}

export interface PodSet {
  readonly name: "leader" | "worker" | "main";
  readonly count: number;
  readonly template: Template;
  readonly topologyRequest?: TopologyRequest;
}

export type PriorityClassRef =
  | { readonly group: "kueue.x-k8s.io"; readonly kind: "WorkloadPriorityClass"; readonly name: string }
  | { readonly group: "scheduling.k8s.io"; readonly kind: "PriorityClass"; readonly name: string };

export interface Priority {
  readonly priorityClassRef?: PriorityClassRef;
  /** Absent if the class is not among those given. */
  readonly priority?: number;
}

export interface WorkloadSpec extends Priority {
  readonly queueName?: string;
  readonly maximumExecutionTimeSeconds?: number;
  readonly podSets: readonly PodSet[];
}

/** Kueue's Workload, as far as its creator fills it in. */
export type Workload = Readonly<{
  apiVersion: "kueue.x-k8s.io/v1beta2";
  kind: "Workload";
  metadata: Readonly<{
    name: string;
    namespace?: string;
    labels: Readonly<Record<string, string>>;
    annotations: Readonly<Record<string, string>>;
    finalizers: readonly string[];
    ownerReferences?: readonly OwnerReference[];
  }>;
  spec: WorkloadSpec;
}>;
