import { allow, grant, read, securityConstraints, serviceAccount, userOf } from "./access.js";
import { draVersions, when } from "./context.js";
import type { Context, Operand } from "./context.js";
import { deviceClass, gpuDriver } from "./devices.js";
import {
  computeDomainController,
  controllerName,
  driverLabels,
  kubeletPlugin,
  pluginAccount,
  pluginName,
} from "./dra-driver-workloads.js";
import type * as k8s from "./k8s.js";

const nvidia = "resource.nvidia.com";
const dra = "resource.k8s.io";
const domainDriver = "compute-domain.nvidia.com";
/** For the daemons that the controller starts for each ComputeDomain. */
const daemonName = "compute-domain-daemon";
const daemonAccount = `${daemonName}-service-account`;

/** NVIDIA's DRA driver: GPUs, and with compute domains the NVLink channels between nodes too. */
export function draDriver(context: Context): Operand[] {
  const { computeDomains: domains } = context.spec.draDriver;
  return [
    ...pluginAccess(context),
    ...when(domains?.enabled, ...computeDomainAccess(context)),
    deviceClass(context, gpuDriver, gpuDriver, { type: "gpu" }),
    deviceClass(context, "mig.nvidia.com", gpuDriver, { type: "mig" }),
    deviceClass(context, "vfio.gpu.nvidia.com", gpuDriver, { type: "vfio" }),
    ...when(
      domains?.enabled,
      deviceClass(context, "compute-domain-daemon.nvidia.com", domainDriver, { type: "daemon" }),
      deviceClass(context, "compute-domain-default-channel.nvidia.com", domainDriver, { type: "channel", id: 0 }),
    ),
    ...securityConstraints(context, "nvidia-dra-driver", {
      accounts: [pluginAccount, daemonAccount],
      hostNetwork: true,
    }),
    kubeletPlugin(context),
    ...(domains?.enabled ? [computeDomainController(context, domains.controller)] : []),
    ...ownSlicesOnly(context),
  ];
}

function pluginAccess(context: Context): Operand[] {
  const account = pluginAccount;
  return [
    serviceAccount(context, account, driverLabels(pluginName)),
    ...grant(context, "ClusterRole", {
      account,
      rules: [
        allow(nvidia, "computedomains", ...read),
        allow(dra, "resourceclaims", ...read),
        allow(dra, "resourceslices", ...read, "create", "update", "delete"),
        allow("", "nodes", ...read, "update", "patch"),
        allow("", "pods", ...read),
      ],
    }),
    ...grant(context, "Role", {
      account,
      name: `${account}-driver-validation`,
      rules: [allow("apps", "daemonsets", "list")],
    }),
    ...when(
      context.spec.draDriver.featureGates.MPSSupport,
      ...grant(context, "Role", {
        account,
        name: `${account}-mps`,
        rules: [allow("apps", "deployments", ...read, "create", "update", "patch", "delete")],
      }),
    ),
  ];
}

function computeDomainAccess(context: Context): Operand[] {
  return [
    ...grant(context, "Role", { account: pluginAccount, rules: [allow(nvidia, "computedomaincliques", "get")] }),
    serviceAccount(context, controllerName, driverLabels(controllerName)),
    ...grant(context, "ClusterRole", {
      account: controllerName,
      rules: [
        allow(nvidia, "computedomains", ...read, "update"),
        allow(nvidia, "computedomains/status", "update"),
        allow(dra, "resourceclaimtemplates", ...read, "create", "update", "delete"),
        allow("coordination.k8s.io", "leases", "get", "create", "update"),
        allow("", "nodes", ...read, "update"),
        allow("", "pods", ...read),
      ],
    }),
    ...grant(context, "Role", {
      account: controllerName,
      rules: [
        allow("apps", "daemonsets", ...read, "create", "update", "patch", "delete"),
        allow(nvidia, "computedomaincliques", ...read, "update"),
      ],
    }),
    serviceAccount(context, daemonAccount, driverLabels(daemonName)),
    ...grant(context, "ClusterRole", {
      account: daemonAccount,
      name: daemonName,
      rules: [
        allow(nvidia, ["computedomains", "computedomains/status"], ...read, "update", "patch"),
        allow(nvidia, "computedomaincliques", ...read, "create", "update", "patch"),
        allow("", "pods", ...read, "patch"),
      ],
    }),
  ];
}

/** RBAC lets the plugin write every ResourceSlice. This keeps it from those of other nodes. */
function ownSlicesOnly(context: Context): Operand[] {
  const apiVersion = "admissionregistration.k8s.io/v1";
  const name = "resourceslices-policy-nvidia-dra-driver";
  const sliceField = (field: string, fallback: string): string =>
    `(request.operation == "DELETE" ? oldObject : object).spec.?${field}.orValue(${fallback})`;
  const policy = {
    apiVersion,
    kind: "ValidatingAdmissionPolicy",
    metadata: { name },
    spec: {
      failurePolicy: "Fail",
      matchConstraints: {
        resourceRules: [
          {
            apiGroups: [dra],
            apiVersions: draVersions.toSorted(),
            operations: ["CREATE", "UPDATE", "DELETE"],
            resources: ["resourceslices"],
          },
        ],
      },
      matchConditions: [
        {
          name: "isRestrictedUser",
          expression: `request.userInfo.username == ${JSON.stringify(userOf(context, pluginAccount))}`,
        },
      ],
      variables: [
        {
          name: "userNodeName",
          expression: "request.userInfo.extra[?'authentication.kubernetes.io/node-name'][0].orValue('')",
        },
        { name: "objectNodeName", expression: sliceField("nodeName", '""') },
        { name: "nodeSelectorValue", expression: sliceField("nodeSelector", "null") },
        { name: "allNodesValue", expression: sliceField("allNodes", "false") },
      ],
      validations: [
        {
          expression: 'variables.userNodeName != ""',
          message:
            "no node association found for user, this user must run in a pod on a node and ServiceAccountTokenPodNodeInfo must be enabled",
        },
        {
          expression: [
            "variables.userNodeName == variables.objectNodeName",
            "variables.allNodesValue == true",
            "variables.nodeSelectorValue != null",
          ].join(" || "),
          messageExpression: `"this user running on node '"+variables.userNodeName+"' may not modify cluster or node resourceslices"`,
        },
      ],
    },
  } satisfies k8s.ValidatingAdmissionPolicy;
  const binding = {
    apiVersion,
    kind: "ValidatingAdmissionPolicyBinding",
    metadata: { name },
    spec: { policyName: name, validationActions: ["Deny"] },
  } satisfies k8s.ValidatingAdmissionPolicyBinding;
  return [policy, binding];
}
