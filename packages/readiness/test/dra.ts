// The objects of NVIDIA's DRA driver for tests, healthy unless patched.
import { conditions, node, object, pod } from "./build.js";

const api = "resource.k8s.io/v1";
const clusterScoped = { metadata: { namespace: null } };
const inDriverNamespace = { metadata: { namespace: "dra" } };

export const channelDriver = "compute-domain.nvidia.com";
export const channelClass = "compute-domain-default-channel.nvidia.com";

/** The domain `rack` has the uid `U`, and makes the template `rack`. */
export function domain(...patches: object[]) {
  const fields = {
    metadata: { uid: "U" },
    spec: { channel: { resourceClaimTemplate: { name: "rack" } } },
    status: { status: "Ready", nodes: [{ name: "gpu-1", status: "Ready" }] },
  };
  return object("resource.nvidia.com/v1beta1", "ComputeDomain", "rack", fields, ...patches);
}

export function inDomain(uid: string) {
  return { metadata: { labels: { "resource.nvidia.com/computeDomain": uid } } };
}

function asking(deviceClassName: string) {
  const config = [{ opaque: { driver: channelDriver, parameters: { domainID: "U" } } }];
  return {
    devices: { requests: [{ exactly: { deviceClassName } }], ...(deviceClassName === channelClass && { config }) },
  };
}

export function template(name: string, deviceClass = channelClass) {
  return object(api, "ResourceClaimTemplate", name, { spec: { spec: asking(deviceClass) } });
}

/** The claim `made`, allocated if a driver is given. */
export function claim(deviceClass: string, driver?: string) {
  const status = driver && { allocation: { devices: { results: [{ driver, device: "0" }] } } };
  return object(api, "ResourceClaim", "made", { spec: asking(deviceClass), status: status ?? {} });
}

/** A patch for a pod whose claim from the template `rack` has been made. */
export function claiming(name = "mnnvl-claim") {
  return {
    spec: { resourceClaims: [{ name, resourceClaimTemplateName: "rack" }] },
    status: { resourceClaimStatuses: [{ name, resourceClaimName: "made" }] },
  };
}

export const unplaced = {
  spec: { nodeName: null },
  status: { phase: "Pending", conditions: null, containerStatuses: null, resourceClaimStatuses: null },
};

export const creating = {
  status: {
    phase: "Pending",
    conditions: conditions({ PodScheduled: "True", PodReadyToStartContainers: "False" }),
    containerStatuses: [{ name: "main", state: { waiting: { reason: "ContainerCreating" } } }],
  },
};

export function deviceClass(name: string, ...patches: object[]) {
  return object(api, "DeviceClass", name, clusterScoped, ...patches);
}

export function slice(nodeName: string, driver = channelDriver) {
  return object(api, "ResourceSlice", `${nodeName}-${driver}`, clusterScoped, { spec: { nodeName, driver } });
}

export function gpuNode(name: string, ...patches: object[]) {
  return node(name, { metadata: { labels: { "nvidia.com/gpu.present": "true" } } }, ...patches);
}

const pluginSpec = { containers: [{ name: "compute-domains" }, { name: "gpus" }] };

export function plugin(nodeName: string, ...patches: object[]) {
  return pod(`plugin-${nodeName}`, inDriverNamespace, { spec: { ...pluginSpec, nodeName } }, ...patches);
}

export function pluginSet(...patches: object[]) {
  return daemonSet("plugin", { spec: { template: { spec: pluginSpec } } }, ...patches);
}

export function daemonSet(name: string, ...patches: object[]) {
  return object("apps/v1", "DaemonSet", name, inDriverNamespace, { status: { desiredNumberScheduled: 1 } }, ...patches);
}

export function daemon(nodeName: string, ...patches: object[]) {
  return pod(`daemon-${nodeName}`, inDriverNamespace, inDomain("U"), { spec: { nodeName } }, ...patches);
}

export function controller(name: string, ...patches: object[]) {
  return pod(name, inDriverNamespace, { spec: { containers: [{ name: "compute-domain" }] } }, ...patches);
}
