// What a system says of its kinds' revisions. It is read on request, so pod templates never enter the cache.
import { isRecord } from "@muster/predicates";
import type { Identity, Kind, KubeObject, Query, Resource, View } from "@muster/predicates";

/** One version of a workload's pods. */
export interface Revision {
  /** What its pods carry in the source's `revisionLabel`. */
  readonly id: string;
  /** What people call it. By default its number. */
  readonly name?: string;
  /** Higher is newer. */
  readonly number: number;
  /** The object that stores it, for its time and its change-cause. */
  readonly object: KubeObject;
  /** Pod templates by role, such as `leader`. A workload with one sort of pod has the role "". */
  readonly templates: Readonly<Record<string, unknown>>;
  /** What else makes the revision, such as the size of a group, by name. The values are shown as they are. */
  readonly settings?: Readonly<Record<string, string | undefined>>;
  /** It is known to have served, even if none of its pods is left. */
  readonly served?: boolean;
}

/** The whole objects with these labels in the workload's namespace that the workload controls. */
export type ListOwned = (
  resource: Resource,
  labels: Readonly<Record<string, string>>,
) => Promise<readonly KubeObject[]>;

export interface RolloutPace {
  /** The id of the revision that is wanted, if the cache tells. */
  readonly revision: string | undefined;
  /** Whether it may remove another old pod before a new one is ready. */
  readonly mayRemove: boolean;
  /** What decides that, such as `maxUnavailable is 25% of 2, which rounds down to 0`. */
  readonly setting: string;
  /** What to change if it may not. */
  readonly advice: string;
}

/** How to find what changed in one kind of workload. Of nested workloads, only the outermost is asked. */
export interface RolloutSource {
  readonly kind: Kind;
  /** The pods' label that tells their revision. */
  readonly revisionLabel: string;
  /** False leaves this workload to those nested in it. */
  appliesTo?(workload: Identity, view: View): boolean;
  /** Its pods, of every revision. */
  pods(workload: Identity, view: View): readonly Query[];
  /** Where revisions are stored. Without that, or without the right to list them, an old pod is compared with a new. */
  readonly history?: {
    readonly resource: Resource;
    read(workload: KubeObject, list: ListOwned): Promise<readonly Revision[]>;
  };
  /** The id of the revision that is wanted. By default the newest in the history, or else that of the newest pod. */
  current?(workload: KubeObject, view: View): string | undefined;
  /** Where its rollout stands, for a new pod that lacks the room which old ones hold. */
  pace?(workload: Identity, view: View): RolloutPace | undefined;
  /** It has no pace: a new revision is brought up whole beside the old one, so its pods wait for room of their own. */
  readonly sideBySide?: boolean;
  /** When the last rollout began, if the workload says so. */
  began?(workload: KubeObject, view: View): string | undefined;
  /** Only pods of one role are compared. */
  roleOf?(labels: Readonly<Record<string, string>>): string;
  /** The names of variables, volumes and containers that the operator adds, and that differ from pod to pod. */
  readonly injected?: RegExp;
  /** `kubectl rollout undo` works on it. */
  readonly canUndo?: boolean;
}

/** The pods that a pod's node runs for it, such as a driver's. Their rollout counts as a change to the pod. */
export type SupportingPods = (pod: Identity, view: View) => readonly Identity[];

/** A field of an object that nobody has checked. */
export function fieldAt(value: unknown, ...path: readonly string[]): unknown {
  return path.reduce((inner, key) => (isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value);
}

export function textAt(value: unknown, ...path: readonly string[]): string | undefined {
  const found = fieldAt(value, ...path);
  return typeof found === "string" || typeof found === "number" ? String(found) : undefined;
}
