import { int32Text, leaderWorkerSet, parse } from "./input.js";
import type { LeaderWorkerSet } from "./input.js";
import { podSetsOf } from "./pod-sets.js";
import { workloadPriority } from "./priority.js";
import { WorkloadInputError } from "./error.js";
import type { Workload, WorkloadSpec } from "./types.js";

export { workloadPriority } from "./priority.js";
export { WorkloadInputError };
export type { Workload } from "./types.js";

const K = "kueue.x-k8s.io/";

/** Kueue's own. Kueue takes it off once the Workload's owners are gone. */
export const workloadFinalizer = `${K}resource-in-use`;
export const groupIndexAnnotation = `${K}component-workload-index`;

/** The API allows a million groups, which no cluster can run. */
export const mostGroups = 10_000;

export interface WorkloadOptions {
  /** Pass `workloadName` of `@muster/readiness`, which has to know the names too. It depends on the set's uid. */
  readonly workloadName: (set: LeaderWorkerSet["metadata"], group: number) => string;
  /** Searched for PriorityClasses and WorkloadPriorityClasses. If the set's is not here, `spec.priority` is left out. */
  readonly priorityClasses?: readonly { readonly kind: string }[];
  /** The groups' indices. By default all of `spec.replicas`, or none if the set has no queue label. */
  readonly groups?: readonly number[];
  /** As `integrations.labelKeysToCopy` in Kueue's configuration. */
  readonly labelKeysToCopy?: readonly string[];
}

/**
 * The Workloads that Kueue would create for a LeaderWorkerSet, one for each group. A set that has no uid yet gets
 * them without an owner. Throws a `WorkloadInputError` if the set is not valid.
 */
export function renderWorkloads(input: unknown, options: WorkloadOptions): Workload[] {
  const set = parse(leaderWorkerSet, input);
  const { name, namespace, uid, labels = {}, annotations = {} } = set.metadata;
  const { groups = groupsOf(set), priorityClasses = [], labelKeysToCopy = [] } = options;
  if (groups.length === 0) return [];

  const spec = specOf(set, priorityClasses);
  const owner = { apiVersion: "leaderworkerset.x-k8s.io/v1", kind: "LeaderWorkerSet", name };
  return groups.map((group) => ({
    apiVersion: "kueue.x-k8s.io/v1beta2",
    kind: "Workload",
    metadata: {
      name: options.workloadName(set.metadata, group),
      ...(namespace && { namespace }),
      labels: { ...pick(labels, (key) => labelKeysToCopy.includes(key)), ...(uid && { [`${K}job-uid`]: uid }) },
      annotations: {
        ...pick(annotations, (key) => key.startsWith(`provreq.${K}`)),
        ...pick(annotations, (key, value) => key === `${K}admission-gated-by` && value !== ""),
        [`${K}is-group-workload`]: "true",
        [`${K}job-owner-gvk`]: `${owner.apiVersion}, Kind=${owner.kind}`,
        [`${K}job-owner-name`]: name,
        [groupIndexAnnotation]: String(group),
      },
      finalizers: [workloadFinalizer],
      // Not as its controller: Kueue's pod controller does not use a Workload that something else controls.
      ...(uid && { ownerReferences: [{ ...owner, uid }] }),
    },
    spec,
  }));
}

function groupsOf({ metadata, spec: { replicas = 1 } }: LeaderWorkerSet): number[] {
  if (!metadata.labels?.[`${K}queue-name`]) return [];
  if (replicas > mostGroups) throw new WorkloadInputError(`spec.replicas: at most ${mostGroups} groups are supported`);
  return Array.from({ length: replicas }, (_, group) => group);
}

function specOf(set: LeaderWorkerSet, priorityClasses: readonly { readonly kind: string }[]): WorkloadSpec {
  const { labels = {} } = set.metadata;
  const queueName = labels[`${K}queue-name`];
  const seconds = int32Text.safeParse(labels[`${K}max-exec-time-seconds`]).data ?? 0;
  const podSets = podSetsOf(set);
  const pods = podSets.map(({ template }) => template.spec.priorityClassName);
  return {
    ...(queueName && { queueName }),
    ...workloadPriority({ workload: labels[`${K}priority-class`], pods }, priorityClasses),
    ...(seconds > 0 && { maximumExecutionTimeSeconds: seconds }),
    podSets,
  };
}

function pick(
  map: Readonly<Record<string, string>>,
  wanted: (key: string, value: string) => boolean,
): Record<string, string> {
  return Object.fromEntries(Object.entries(map).filter(([key, value]) => wanted(key, value)));
}
