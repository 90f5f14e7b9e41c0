import type { KubeObject, Kind } from "@muster/predicates";
import type { Mention } from "@muster/readiness";

/** The object that a change is made to. */
export interface Target {
  readonly kind: Kind;
  /** The version that the body is written in. */
  readonly apiVersion: string;
  readonly namespace: string;
  readonly name: string;
}

/** Under this name the API server records the fields that Muster sets. */
export const fieldManager = "muster";

/** Stands for the moment of writing in `status.conditions[].lastTransitionTime`, since a plan cannot know it. */
export const timeOfWrite = "<now>";

export type Write =
  /** A POST. If the name is taken meanwhile, nothing happens and the object is planned for again. */
  | { readonly type: "create"; readonly object: KubeObject }
  /** A forced server-side apply. With `uid` it updates that very object; without, it only creates one. */
  | { readonly type: "apply"; readonly object: KubeObject; readonly uid?: string }
  /** A JSON merge patch, made only if the object is still exactly as it was in the cache that the plan saw. */
  | { readonly type: "patch"; readonly uid: string; readonly patch: object; readonly subresource?: "status" }
  /** Deletes that very object, after taking `releasing` off its finalizers. One that is already terminating is only released. */
  | {
      readonly type: "delete";
      readonly uid: string;
      readonly releasing?: string;
      readonly propagation?: "Foreground" | "Background";
    };

export interface ObjectChange {
  readonly target: Target;
  readonly write: Write;
  /** Why, in a few words: `replica 2 was scaled away`. Never an environment value. */
  readonly summary: string;
  /**
   * It is shown but not made, for this reason. This is also how order is kept: hold a change while the plan still has
   * one that must come first. Once that is made and seen, the next plan no longer holds it.
   */
  readonly held?: string | undefined;
  /**
   * For what another writer mostly sees to by itself: it is made only once it has been wanted, unchanged, for this
   * long, and nobody has written the object meanwhile. It is put off for at most five times as long.
   */
  readonly graceMs?: number | undefined;
  /** The object as it is, to show a diff against. By default, what the cache keeps of it. */
  readonly current?: KubeObject | undefined;
  /** A Kubernetes Event on the planner's subject once it is made. Failures always get one, with `failureReason`. */
  readonly event?: { readonly reason: string; readonly message: string; readonly failureReason?: string } | undefined;
}

/** Something that a person should know: a refusal, a conflict, an invalid spec. `plan` and `explain` show it. */
export interface Note {
  /** Stable CamelCase. */
  readonly reason: string;
  readonly message: string;
  /** Also post it once as a Kubernetes Event of this type. */
  readonly announce?: "Normal" | "Warning";
  /** As for the plan. */
  readonly mentions?: readonly Mention[] | undefined;
}

/** What it takes to get from what is there now to what is wanted. For a settled subject: no changes. */
export interface Plan {
  /** Changes to different objects are made independently. Those to one object are made in order, one per plan. */
  readonly changes: readonly ObjectChange[];
  readonly notes: readonly Note[];
  /**
   * What its texts take from other namespaces, to hide from those who may not see them. Whatever the planner has read
   * through the view is added by itself. Only a name that comes from elsewhere, such as a setting, has to be listed.
   */
  readonly mentions?: readonly Mention[] | undefined;
}

export const nothingToDo: Plan = { changes: [], notes: [] };

export function actionOf(write: Write): "create" | "update" | "delete" {
  if (write.type === "apply") return write.uid === undefined ? "create" : "update";
  return write.type === "patch" ? "update" : write.type;
}

/** The target for an object that is there, or for one that is wanted. */
export function targetOf(
  kind: Kind,
  {
    apiVersion,
    metadata,
  }: {
    readonly apiVersion: string;
    readonly metadata: { readonly name: string; readonly namespace?: string | undefined };
  },
): Target {
  return { kind, apiVersion, namespace: metadata.namespace ?? "", name: metadata.name };
}
