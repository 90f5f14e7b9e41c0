import { ownedBy } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import { wholeNumber } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { groupIndexLabel, LeaderWorkerSet, nameLabel } from "../lws/kinds.js";
import {
  groupNameKey,
  managedLabel,
  originLabel,
  originUidAnnotation,
  prebuiltNameKey,
  priorityClassLabel,
  queueLabel,
  Workload,
} from "./kinds.js";
import { workloadName } from "./workload-name.js";

const names = { [prebuiltNameKey]: String, [groupNameKey]: String } as const;

export const queuedPodFields = Pod.select({
  metadata: {
    creationTimestamp: String,
    annotations: names,
    labels: { ...names, [managedLabel]: String, [queueLabel]: String, [nameLabel]: String, [groupIndexLabel]: String },
  },
});
export type QueuedPod = InputOf<typeof queuedPodFields>;

const template = { spec: { priorityClassName: String } } as const;

const setFields = LeaderWorkerSet.select({
  metadata: {
    labels: { [queueLabel]: String, [priorityClassLabel]: String, [originLabel]: String },
    annotations: { [originUidAnnotation]: String },
  },
  spec: { replicas: Number, leaderWorkerTemplate: { leaderTemplate: template, workerTemplate: template } },
});

export interface GroupOfSet {
  readonly set: InputOf<typeof setFields>;
  readonly index: number;
}

export function groupOfSet({ metadata: { labels } }: QueuedPod, view: View): GroupOfSet | undefined {
  const index = wholeNumber(labels[groupIndexLabel]);
  const set = view.get(setFields, labels[nameLabel]);
  return set && index !== undefined ? { set, index } : undefined;
}

/** What Kueue wrote on the pod when it took it on. */
export function adopted({ metadata }: QueuedPod, key: keyof typeof names): string | undefined {
  return metadata.annotations[key] ?? metadata.labels[key];
}

const workloadIdentity = Workload.select({});

/** The name of the pod's Workload, which need not exist. */
export function workloadOf(pod: QueuedPod, group: GroupOfSet | undefined, view: View): string | undefined {
  const written = adopted(pod, prebuiltNameKey) ?? adopted(pod, groupNameKey);
  if (written !== undefined) return written;
  if (!group) return view.list(workloadIdentity, ownedBy(pod))[0]?.metadata.name;

  // Whether Kueue shortens names shows only in the names that it has given.
  const short = workloadName(group.set.metadata, group.index, 63);
  return view.get(workloadIdentity, short) ? short : workloadName(group.set.metadata, group.index);
}

export const membershipReads = [queuedPodFields, setFields, workloadIdentity];
