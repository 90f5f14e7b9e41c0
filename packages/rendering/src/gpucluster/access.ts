// Accounts, and what they may do.
import { when } from "./context.js";
import type { Context, Labels, Operand } from "./context.js";
import type * as k8s from "./k8s.js";

const rbac = "rbac.authorization.k8s.io";

export const read = ["get", "list", "watch"] as const;

export function allow(group: string, resources: string | string[], ...verbs: string[]): k8s.PolicyRule {
  return { apiGroups: [group], resources: [resources].flat(), verbs };
}

export function serviceAccount({ namespace }: Context, name: string, labels?: Labels): Operand {
  return {
    apiVersion: "v1",
    kind: "ServiceAccount",
    metadata: { name, namespace, labels },
  } satisfies k8s.ServiceAccount;
}

export function userOf({ namespace }: Context, account: string): string {
  return `system:serviceaccount:${namespace}:${account}`;
}

interface Grant {
  readonly account: string;
  /** The account's by default. */
  readonly name?: string;
  readonly labels?: Labels;
  readonly rules: k8s.PolicyRule[];
}

/** A role, and a binding of the same name. */
export function grant(
  { namespace }: Context,
  kind: "Role" | "ClusterRole",
  { account, name = account, labels, rules }: Grant,
): Operand[] {
  const apiVersion = `${rbac}/v1`;
  const metadata = { name, namespace: kind === "Role" ? namespace : undefined, labels };
  return [
    { apiVersion, kind, metadata, rules } satisfies k8s.ClusterRole,
    {
      apiVersion,
      kind: `${kind}Binding`,
      metadata,
      roleRef: { apiGroup: rbac, kind, name },
      subjects: [{ kind: "ServiceAccount", name: account, namespace }],
    } satisfies k8s.RoleBinding,
  ];
}

interface Constraints {
  readonly accounts: readonly string[];
  readonly hostNetwork: boolean;
  readonly hostPID?: boolean;
}

/** On OpenShift, what lets the accounts run privileged pods. Elsewhere, nothing. */
export function securityConstraints(
  context: Context,
  name: string,
  { accounts, hostNetwork, hostPID = false }: Constraints,
): Operand[] {
  const anyone = { type: "RunAsAny" };
  const description = `Lets the pods of ${name} run privileged and mount the host's directories, to reach its GPUs.`;
  return when(context.openShift, {
    apiVersion: "security.openshift.io/v1",
    kind: "SecurityContextConstraints",
    metadata: { name, annotations: { "kubernetes.io/description": description } },
    users: accounts.map((account) => userOf(context, account)),
    groups: [],
    priority: null,
    allowPrivilegedContainer: true,
    allowPrivilegeEscalation: true,
    allowHostDirVolumePlugin: true,
    allowHostNetwork: hostNetwork,
    allowHostPorts: hostNetwork,
    allowHostPID: hostPID,
    allowHostIPC: false,
    allowedCapabilities: ["*"],
    defaultAddCapabilities: null,
    requiredDropCapabilities: null,
    allowedUnsafeSysctls: ["*"],
    seccompProfiles: ["*"],
    volumes: ["*"],
    readOnlyRootFilesystem: false,
    runAsUser: anyone,
    fsGroup: anyone,
    supplementalGroups: anyone,
    seLinuxContext: anyone,
  });
}
