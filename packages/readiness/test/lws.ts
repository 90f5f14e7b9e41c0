// LeaderWorkerSets with their children, and Kueue's objects.
import type { KubeObject } from "@muster/predicates";
import { ago, conditions, merge, object, pod, under } from "./build.js";

export const L = "leaderworkerset.sigs.k8s.io/";
export const K = "kueue.x-k8s.io/";

/** Patches by `Kind/name`. Null leaves the object out. */
export type Patches = Record<string, object | null>;

export function patched(objects: KubeObject[], patches: Patches) {
  return objects.flatMap((each) => {
    const patch = patches[`${each.kind}/${each.metadata.name}`];
    return patch === null ? [] : [merge(each, patch ?? {})];
  });
}

export function revision(hash: string) {
  return { metadata: { labels: { [`${L}template-revision-hash`]: hash } } };
}

/** The healthy set `llm`, first, and then its StatefulSets and pods. */
export function leaderWorkerSet(groups: number, size: number, patches: Patches = {}) {
  const set = object("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "llm", {
    spec: { replicas: groups, leaderWorkerTemplate: { size } },
    status: { observedGeneration: 1, conditions: conditions({ Available: "True" }) },
  });
  const statefulSet = (owner: KubeObject, replicas: number) =>
    object("apps/v1", "StatefulSet", owner.metadata.name, under(owner), revision("new"), { spec: { replicas } });
  const leaders = statefulSet(set, groups);
  const members = Array.from({ length: groups }, (_, group) => {
    const labels = { [`${L}name`]: "llm", [`${L}group-index`]: `${group}` };
    const marks = merge(revision("new"), { metadata: { labels, annotations: { [`${L}size`]: `${size}` } } });
    const leader = pod(`llm-${group}`, under(leaders), marks);
    const workerSet = statefulSet(leader, size - 1);
    const workers = Array.from({ length: size - 1 }, (_, at) => pod(`llm-${group}-${at + 1}`, under(workerSet), marks));
    return size > 1 ? [leader, workerSet, ...workers] : [leader];
  });
  return patched([set, leaders, ...members.flat()], patches) as [KubeObject, ...KubeObject[]];
}

/** A patch for a pod behind these gates. */
export function gated(...gates: string[]) {
  const PodScheduled = { status: "False", reason: "SchedulingGated" };
  return {
    spec: { nodeName: null, schedulingGates: gates.map((name) => ({ name })) },
    status: { phase: "Pending", containerStatuses: null, conditions: conditions({ PodScheduled }) },
  };
}

export const deleted = { metadata: { deletionTimestamp: ago(5) } };

export function kueueObject(kind: string, name: string, ...patches: object[]) {
  const scope = kind === "Workload" || kind === "LocalQueue" ? {} : { metadata: { namespace: null } };
  return object("kueue.x-k8s.io/v1beta2", kind, name, scope, ...patches);
}

export function withConditions(byType: Parameters<typeof conditions>[0]) {
  return { status: { conditions: conditions(byType) } };
}
