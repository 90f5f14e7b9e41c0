import type { MessagePort } from "node:worker_threads";
import type { FleetErrorCode } from "@muster/api/fleet";
import type { Batch, Durations, Scope, Statistics } from "@muster/engine";
import type { ClusterAccess } from "@muster/kube";
import type { ClusterSpec } from "../cluster-spec.js";
import type { Argument, Question } from "../members/link.js";

/** One long-running Piscina task. It resolves when told to stop. */
export interface ClusterTask {
  readonly spec: ClusterSpec;
  readonly port: MessagePort;
  /** In a replica: the memory of its `WriteDeadline`. */
  readonly writeDeadline?: SharedArrayBuffer;
}

/** A worker's answer to the call that checks that it is alive. */
export interface Report {
  readonly clusters: ReadonlyMap<string, Statistics>;
  readonly reconciles: Durations;
  readonly busySeconds: number;
  readonly heapBytes: number;
}

/** The caller's trace context, as W3C headers. */
export type Carrier = Record<string, string>;

export type ToWorker =
  | {
      readonly type: "ask";
      readonly id: number;
      readonly question: Question;
      readonly argument: Argument<Question>;
      readonly trace: Carrier;
    }
  | { readonly type: "watch"; readonly id: number; readonly scope: Scope; readonly trace: Carrier }
  | { readonly type: "cancel"; readonly id: number }
  | { readonly type: "credentials"; readonly user: ClusterAccess["user"] }
  /** Piscina's own abort would kill the thread, and the other clusters with it. */
  | { readonly type: "stop" };

export type FromWorker =
  | { readonly type: "started" }
  /** Without an id: the top-level objects, or the cluster's start. */
  | { readonly type: "batch"; readonly id?: number; readonly batch: Batch }
  | { readonly type: "error"; readonly id?: number; readonly code: FleetErrorCode; readonly message: string }
  | { readonly type: "answer"; readonly id: number; readonly answer: unknown };
