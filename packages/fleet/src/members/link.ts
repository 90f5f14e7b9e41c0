import { FleetError } from "@muster/api/fleet";
import type { Batch, Cluster, Questions, Scope, Statistics } from "@muster/engine";

export type Question = keyof Questions;
export type Argument<Q extends Question> = Parameters<Questions[Q]>[0];
export type Answer<Q extends Question> = Awaited<ReturnType<Questions[Q]>>;

/** The way to a running cluster, in this thread or in a worker. */
export interface Link {
  /** From a worker they are up to a second old, and absent at first. */
  readonly statistics: Statistics | undefined;
  ask<Q extends Question>(question: Q, argument: Argument<Q>, signal: AbortSignal): Promise<Answer<Q>>;
  watch(scope: Scope, onBatch: (batch: Batch) => void, signal: AbortSignal): void;
}

export function linkTo(cluster: Cluster): Link {
  type Answering = { [Q in Question]: (argument: Argument<Q>, signal: AbortSignal) => Promise<Answer<Q>> };
  const answering: Answering = cluster;
  return {
    get statistics() {
      return cluster.statistics;
    },
    ask: (question, argument, signal) => answering[question](argument, signal),
    watch: (scope, onBatch, signal) => cluster.watch(scope, onBatch, signal),
  };
}

/** For a question to many clusters: one whose worker has just died costs the others nothing. */
export function unlessUnavailable(error: unknown): undefined {
  if (error instanceof FleetError && error.code === "unavailable") return undefined;
  throw error;
}
