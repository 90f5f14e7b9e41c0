import type { Resource } from "@muster/predicates";

export type Verb = "get" | "list" | "watch" | "create" | "update" | "patch" | "delete" | "escalate" | "bind";

/** In the terms of Kubernetes RBAC. */
export interface Permission {
  readonly kind: Resource;
  readonly subresource?: "status" | "finalizers";
  readonly verbs: readonly Verb[];
}

export function toPatch(kind: Resource): Permission {
  return { kind, verbs: ["patch"] };
}

export function toPatchStatus(kind: Resource): Permission {
  return { kind, subresource: "status", verbs: ["patch"] };
}

/** An apply and the release of a finalizer are both patches. */
export function toMaintain(kind: Resource): Permission {
  return { kind, verbs: ["create", "patch", "delete"] };
}

/** For `blockOwnerDeletion`, where owner references are checked at admission, as on OpenShift. */
export function toBlockDeletion(owner: Resource): Permission {
  return { kind: owner, subresource: "finalizers", verbs: ["update"] };
}
