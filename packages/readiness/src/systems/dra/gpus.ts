// The GPUs that the DRA driver publishes, and the claims that hold them.
import { optional } from "@muster/predicates";
import type { GpuDevice, GpuDevices } from "../../authoring.js";
import { ResourceClaim, ResourceSlice } from "../../kubernetes/kinds.js";
import { publishedOn } from "./device-health.js";
import { driverOfClass, gpuDriver } from "./drivers.js";

const attributes = { productName: { string: String } } as const;
const productFields = ResourceSlice.select({
  spec: {
    driver: String,
    nodeName: String,
    pool: { name: String },
    devices: [{ attributes, basic: optional({ attributes }) }],
  },
});

const request = { deviceClassName: String, count: Number } as const;
const claimFields = ResourceClaim.select({
  spec: { devices: { requests: [{ ...request, exactly: request, firstAvailable: [request] }] } },
  status: {
    allocation: optional({
      devices: { results: [{ driver: String, pool: String, device: String, adminAccess: Boolean }] },
    }),
    reservedFor: [{ uid: String }],
  },
});

export const claimedGpus: GpuDevices = (view) => {
  const users = new Map<string, string[]>();
  let wanted = 0;
  for (const { spec, status } of view.list(claimFields)) {
    for (const { driver, pool = "", device = "", adminAccess } of status.allocation?.devices.results ?? []) {
      if (driver === gpuDriver.name && !adminAccess)
        users.set(
          `${pool} ${device}`,
          status.reservedFor.flatMap(({ uid }) => uid ?? []),
        );
    }
    for (const one of status.allocation ? [] : spec.devices.requests) {
      const { deviceClassName = "", count = 1 } =
        [one, one.exactly, ...one.firstAvailable].find((form) => form.deviceClassName) ?? {};
      if (driverOfClass(view, deviceClassName) === gpuDriver.name) wanted += count;
    }
  }

  let complete = true;
  const products = new Map<string, string>();
  for (const { spec } of view.list(productFields)) {
    if (spec.driver !== gpuDriver.name || spec.nodeName === undefined) continue;
    // Every slice has a pool, but a dump that an earlier release took keeps neither that nor the devices.
    complete &&= spec.pool.name !== undefined;
    const names = spec.devices.map((device) => (device.basic ?? device).attributes.productName.string);
    // As the node label has it.
    products.set(spec.nodeName, names.find(Boolean)?.replaceAll(" ", "-") ?? products.get(spec.nodeName) ?? "");
  }
  const devices = [...products].flatMap(([node, product]) =>
    publishedOn(node, view).devices.map(({ pool, name, taints }): GpuDevice => {
      const pods = users.get(`${pool} ${name}`);
      return {
        node,
        product,
        resource: gpuDriver.name,
        healthy: taints.length === 0,
        inUse: pods !== undefined,
        pods: pods ?? [],
      };
    }),
  );
  return { devices, complete, wanted: { [gpuDriver.name]: wanted } };
};

export const gpusReads = [productFields, claimFields];
