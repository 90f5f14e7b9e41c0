import { defineKind, selectFrom } from "@muster/predicates";
import type { InputOf, Kind, Resource } from "@muster/predicates";
import { DaemonSet, Deployment, DeviceClass, GPUCluster, Node, ResourceClaimTemplate } from "@muster/readiness/rules";
import { stateLabel } from "@muster/rendering";
import { Namespace } from "../kinds.js";
import { toBlockDeletion, toMaintain, toPatch, toPatchStatus } from "../permission.js";
import type { Permission } from "../permission.js";

/** The GPU Operator's own, so that either can finish what the other began. */
export const finalizer = "gpucluster.nvidia.com/dra-resourceclaim";
/** On the DaemonSets that the GPU Operator wrote last. */
export const operatorHash = "nvidia.com/last-applied-hash";
/** On all that Muster wrote. It shows a field that is no longer wanted, which comparing the wanted ones cannot. */
export const appliedDigest = "muster.dev/applied-digest";

function resource(group: string, kind: string, plural: string, scope: "namespaced" | "cluster"): Resource {
  return { group, kind, plural, versions: ["v1"], namespaced: scope === "namespaced" };
}

const rbac = "rbac.authorization.k8s.io";
const admission = "admissionregistration.k8s.io";

export const ServiceMonitor = defineKind(
  resource("monitoring.coreos.com", "ServiceMonitor", "servicemonitors", "namespaced"),
);
export const ClusterVersion = defineKind<{ status?: { history?: { state: string }[] } }>(
  resource("config.openshift.io", "ClusterVersion", "clusterversions", "cluster"),
);

// Not narrowed to the state label: somebody else's object under an operand's name has to be seen too.
const furtherOperandKinds: readonly Kind[] = [
  ServiceMonitor,
  ...[
    resource("", "ServiceAccount", "serviceaccounts", "namespaced"),
    resource("", "Service", "services", "namespaced"),
    resource(rbac, "Role", "roles", "namespaced"),
    resource(rbac, "RoleBinding", "rolebindings", "namespaced"),
    resource(rbac, "ClusterRole", "clusterroles", "cluster"),
    resource(rbac, "ClusterRoleBinding", "clusterrolebindings", "cluster"),
    resource(admission, "ValidatingAdmissionPolicy", "validatingadmissionpolicies", "cluster"),
    resource(admission, "ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", "cluster"),
    resource("security.openshift.io", "SecurityContextConstraints", "securitycontextconstraints", "cluster"),
  ].map(defineKind),
];

/** All that is cached of an operand. The rest is read when its resource version moves. */
const metadata = {
  resourceVersion: String,
  deletionTimestamp: String,
  labels: { [stateLabel]: String },
  annotations: { [operatorHash]: String, [appliedDigest]: String },
  ownerReferences: [{ kind: String, name: String, uid: String, controller: Boolean }],
} as const;

export const daemonSetFields = selectFrom(DaemonSet, { metadata });
export type OperandFields = typeof daemonSetFields;
export type Existing = InputOf<OperandFields>;

export const operandFields: readonly OperandFields[] = [
  daemonSetFields,
  ...[Deployment, DeviceClass, ResourceClaimTemplate, ...furtherOperandKinds].map((kind) =>
    selectFrom(kind, { metadata }),
  ),
];

export const writes: readonly Permission[] = [
  toPatch(GPUCluster),
  toPatchStatus(GPUCluster),
  toBlockDeletion(GPUCluster),
  toPatch(Node),
  { kind: Namespace, verbs: ["create", "patch"] },
  ...operandFields.map(({ kind }) => toMaintain(kind)),
  // The operands' roles hold rights that Muster has no need of itself.
  ...furtherOperandKinds
    .filter(({ kind }) => kind === "Role" || kind === "ClusterRole")
    .map((kind): Permission => ({ kind, verbs: ["escalate", "bind"] })),
];

export function fieldsOf({ kind }: { readonly kind: string }): OperandFields {
  const fields = operandFields.find((selection) => selection.kind.kind === kind);
  if (!fields) throw new TypeError(`${kind} is not a kind of operand`);
  return fields;
}

export function isWorkload({ kind }: { readonly kind: string }): boolean {
  return kind === DaemonSet.kind || kind === Deployment.kind;
}

export function controllerOf({ metadata }: Existing): Existing["metadata"]["ownerReferences"][number] | undefined {
  return metadata.ownerReferences.find(({ controller }) => controller);
}

export function titleOf({
  kind,
  metadata,
}: {
  readonly kind: string;
  readonly metadata: { readonly name: string };
}): string {
  return `${kind}/${metadata.name}`;
}
