// What a system says of its kinds' manifests: the pods that they would make, and what those need.
import type { Kind, KubeObject, Resource } from "@muster/predicates";
import { fieldAt } from "../rollouts/source.js";

/** Pods of one template, within one replica. */
export interface PodSet {
  /** Such as `leader`. Empty if the replica has one sort of pod. */
  readonly role: string;
  readonly count: number;
  /** A pod template, with `metadata` and `spec`. Preflight checks its fields. */
  readonly template: unknown;
}

/** How many replicas a rollout may add, and may take down before their successors are ready. */
export interface RolloutRoom {
  readonly maxSurge: number;
  readonly maxUnavailable: number;
}

/** Equal replicas. Each is a group of pods that is of use only as a whole. */
export interface Component {
  /** Such as `decode`. Empty if the workload has one. */
  readonly name: string;
  readonly replicas: number;
  /** How many must run at once, if the rest can take turns. */
  readonly minReplicas?: number | undefined;
  readonly podSets: readonly PodSet[];
  /** By default, old pods go before new ones come. */
  readonly rollout?: RolloutRoom | undefined;
  /** The pods of a replica must be on nodes that share this label's value. If `exclusive`, no other replica may be. */
  readonly topology?: { readonly key: string; readonly exclusive: boolean } | undefined;
}

/** An object that must exist, among the manifests or in the cluster. */
export interface Requirement {
  readonly resource: Resource;
  /** If its kind is namespaced, it is looked for in the workload's namespace. */
  readonly name: string;
}

export interface Demand {
  readonly components: readonly Component[];
  /** Its Kueue LocalQueue. By default, the one that the label of the manifest or of a pod template names. */
  readonly queue?: string | undefined;
  /** Beyond what the pod templates name, which preflight finds itself. */
  readonly requires?: readonly Requirement[] | undefined;
  /** The PersistentVolumeClaims that its operator creates. */
  readonly makesClaims?: readonly string[] | undefined;
  /** Why it cannot be told what pods there would be. The answer is then `unknown`, unless it is `never`. */
  readonly unknown?: readonly string[] | undefined;
}

/** Only `absent` proves that there is no such object. */
export type Lookup =
  | { readonly state: "found"; readonly object: KubeObject }
  | { readonly state: "absent" }
  | { readonly state: "unknown"; readonly why: string };

/** Looks among the manifests, then in the cluster. The namespace is by default the workload's. */
export type FindObject = (resource: Resource, name: string, namespace?: string) => Promise<Lookup>;

/**
 * Turns one kind's manifest into the pods that it would make. The manifest is as its author wrote it: nothing is
 * defaulted but its namespace. If this throws, the answer is `unknown`, with the error's message.
 */
export interface ManifestReader {
  readonly kind: Kind;
  demand(manifest: KubeObject, find: FindObject): Demand | Promise<Demand>;
}

/** A count such as `replicas`, or undefined if it is absent. Throws if it is anything else. */
export function countAt(value: unknown, ...path: readonly string[]): number | undefined {
  const found = fieldAt(value, ...path) ?? undefined;
  if (found === undefined || (typeof found === "number" && Number.isSafeInteger(found) && found >= 0)) return found;
  throw new TypeError(`${path.join(".")} must be a whole number, not ${JSON.stringify(found)}`);
}

/** The items of a list, or none if it is absent. Throws if it is anything else. */
export function listAt(value: unknown, ...path: readonly string[]): readonly unknown[] {
  const found = fieldAt(value, ...path) ?? [];
  if (Array.isArray(found)) return found as unknown[];
  throw new TypeError(`${path.join(".")} must be a list`);
}

/**
 * From an object with `maxSurge` and `maxUnavailable`, each a number or a percentage. As in a Deployment, the surge is
 * rounded up and the other down, and one replica may go if both come to 0.
 */
export function rolloutRoom(
  settings: unknown,
  replicas: number,
  defaults: Readonly<Record<keyof RolloutRoom, number | string>>,
): RolloutRoom {
  const scaled = (field: keyof RolloutRoom, round: (share: number) => number): number => {
    const given = fieldAt(settings, field) ?? defaults[field];
    if (typeof given === "string" && /^\d+%$/.test(given)) return round((Number.parseInt(given) * replicas) / 100);
    return countAt({ [field]: given }, field) ?? 0;
  };
  const maxSurge = scaled("maxSurge", Math.ceil);
  return { maxSurge, maxUnavailable: Math.max(scaled("maxUnavailable", Math.floor), maxSurge === 0 ? 1 : 0) };
}
