import type { Client } from "../client.js";
import type { ApiObject } from "../objects.js";

export interface NodeSpec {
  readonly name: string;
  readonly labels?: Readonly<Record<string, string>>;
  /** Added to ample CPU, memory and pods: `{ "nvidia.com/gpu": "8" }`. */
  readonly capacity?: Readonly<Record<string, string>>;
  /** By DRA driver: what it publishes on this node. */
  readonly devices?: Readonly<Record<string, readonly Device[]>>;
}

export interface Device {
  readonly name: string;
  readonly attributes?: Readonly<Record<string, string | number | boolean>>;
  /** Further fields of a ResourceSlice's device, as they are. */
  readonly [field: string]: unknown;
}

/** It needs no lease: the test control plane runs without the controller that would miss one. */
export async function registerNode(client: Client, spec: NodeSpec): Promise<ApiObject> {
  const { name, labels, devices = {} } = spec;
  const capacity = { cpu: "256", memory: "2Ti", "ephemeral-storage": "10Ti", pods: "250", ...spec.capacity };
  const conditions = [
    {
      type: "Ready",
      status: "True",
      reason: "KubeletReady",
      message: "kubelet is posting ready status",
      lastTransitionTime: new Date().toISOString(),
    },
  ];
  const node = await client.create({
    apiVersion: "v1",
    kind: "Node",
    metadata: {
      name,
      labels: { "kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", ...labels },
    },
    status: { capacity, allocatable: capacity, conditions },
  });
  for (const [driver, published] of Object.entries(devices)) await publishDevices(client, name, driver, published);
  return node;
}

/** Replaces the driver's ResourceSlice on the node. With no devices, withdraws it. */
export async function publishDevices(
  client: Client,
  nodeName: string,
  driver: string,
  devices: readonly Device[],
): Promise<void> {
  const slice = {
    apiVersion: "resource.k8s.io/v1",
    kind: "ResourceSlice",
    metadata: { name: `${nodeName}-${driver}` },
  };
  if (await client.find(slice)) await client.delete(slice);
  if (devices.length === 0) return;
  const pool = { name: nodeName, generation: 1, resourceSliceCount: 1 };
  await client.create({ ...slice, spec: { driver, nodeName, pool, devices: devices.map(withTypedAttributes) } });
}

function withTypedAttributes({ attributes = {}, ...device }: Device): object {
  const typed = Object.entries(attributes).map(([name, value]): [string, object] => [
    name,
    { [typeof value === "string" ? "string" : typeof value === "number" ? "int" : "bool"]: value },
  ]);
  return { ...device, attributes: Object.fromEntries(typed) };
}
