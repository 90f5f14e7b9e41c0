import { byType, counter, defineIndex, keyOf, optional, selectFrom } from "@muster/predicates";
import type { InputOf, Kind, Query } from "@muster/predicates";
import {
  gatedByAnnotation,
  groupIndexLabel,
  groupNameKey,
  LeaderWorkerSet,
  managedLabel,
  nameLabel,
  originLabel,
  originUidAnnotation,
  Pod,
  priorityClassLabel,
  queueLabel,
  Workload,
} from "@muster/readiness/rules";
import { groupIndexAnnotation } from "@muster/rendering";
import {
  indexOffsetAnnotation,
  leaderNameAnnotation,
  parentAnnotation,
  podSetGroupAnnotation,
  revisionHashLabel,
  servingAnnotation,
} from "./keys.js";

export const ownerReferences = [
  { apiVersion: String, kind: String, name: String, uid: String, controller: Boolean },
] as const;

const resources = [{ resources: { requests: true, limits: true } }] as const;
const demands = { containers: resources, initContainers: resources } as const;

const template = {
  metadata: {
    labels: { [queueLabel]: String, [priorityClassLabel]: String },
    annotations: {
      [parentAnnotation]: String,
      [servingAnnotation]: String,
      [indexOffsetAnnotation]: String,
      [podSetGroupAnnotation]: String,
    },
  },
  spec: { ...demands, priorityClassName: String },
} as const;

export const setFields = LeaderWorkerSet.select({
  metadata: {
    generation: Number,
    deletionTimestamp: String,
    ownerReferences,
    labels: { [queueLabel]: String, [priorityClassLabel]: String, [originLabel]: String },
    annotations: { [gatedByAnnotation]: String, [originUidAnnotation]: String },
  },
  spec: {
    replicas: Number,
    leaderWorkerTemplate: { size: Number, leaderTemplate: optional(template), workerTemplate: template },
    rolloutStrategy: { rollingUpdateConfiguration: { maxSurge: true } },
  },
});
export type GroupSet = InputOf<typeof setFields>;
export type Template = GroupSet["spec"]["leaderWorkerTemplate"]["workerTemplate"];

export const workloadFields = Workload.select({
  metadata: {
    creationTimestamp: String,
    deletionTimestamp: String,
    finalizers: [String],
    annotations: { [gatedByAnnotation]: String, [groupIndexAnnotation]: String },
  },
  spec: {
    queueName: String,
    priority: counter,
    priorityClassRef: { kind: String, name: String },
    podSets: [{ name: String, count: Number, template: { spec: demands } }],
  },
  status: { conditions: byType({ QuotaReserved: { status: String }, Finished: { status: String, reason: String } }) },
});
export type GroupWorkload = InputOf<typeof workloadFields>;

export const podFields = Pod.select({
  metadata: {
    deletionTimestamp: String,
    finalizers: [String],
    ownerReferences,
    labels: {
      [nameLabel]: String,
      [groupIndexLabel]: String,
      [revisionHashLabel]: String,
      [managedLabel]: String,
      [queueLabel]: String,
      [groupNameKey]: String,
    },
    annotations: { [parentAnnotation]: String, [leaderNameAnnotation]: String, [groupNameKey]: String },
  },
  spec: { schedulingGates: [{ name: String }] },
  status: { phase: String },
});
export type GroupPod = InputOf<typeof podFields>;

/** Finds the objects of a kind that bear a set's name label, by the set's key. Workers have no owner reference to the set. */
export function nameLabelIndex(kind: Kind): (setKey: string) => Query {
  return defineIndex(selectFrom(kind, { metadata: { labels: { [nameLabel]: String } } }), ({ metadata }) => {
    const name = metadata.labels[nameLabel];
    return name === undefined ? [] : [keyOf({ namespace: metadata.namespace, name })];
  });
}
