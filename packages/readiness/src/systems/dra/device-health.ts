// GPUs that a running plugin does not offer: it has published none, or has tainted some.
import { defineIndex, optional } from "@muster/predicates";
import type { InputOf, Selected, View } from "@muster/predicates";
import { failing, joined, plural, someNames, usesGpus } from "../../authoring.js";
import type { Finding, NodeSignal } from "../../authoring.js";
import { ResourceSlice } from "../../kubernetes/kinds.js";
import { gpuDriver } from "./drivers.js";

const taintFields = { key: String, value: String, effect: String } as const;
export type DeviceTaint = Selected<typeof taintFields>;

// In v1beta1 all but a device's name is under `basic`.
const sliceFields = ResourceSlice.select({
  spec: {
    driver: String,
    nodeName: String,
    pool: { name: String, generation: Number },
    devices: [{ name: String, taints: [taintFields], basic: optional({ taints: [taintFields] }) }],
  },
});
type Slice = InputOf<typeof sliceFields>;

export interface Device {
  readonly pool: string;
  readonly name: string;
  /** Those that bar claims. The other effects only inform. */
  readonly taints: readonly DeviceTaint[];
}

function devicesIn({ spec }: Slice): Device[] {
  return spec.devices.map(({ name = "", taints, basic }) => ({
    pool: spec.pool.name ?? "",
    name,
    taints: [...taints, ...(basic?.taints ?? [])].filter(
      ({ effect }) => effect === "NoSchedule" || effect === "NoExecute",
    ),
  }));
}

/** Every real slice has a pool. Older dumps kept neither that nor the devices, so theirs only look empty. */
function listsGpus({ spec }: Slice): boolean {
  return spec.driver === gpuDriver.name && spec.pool.name !== undefined;
}

const slicesOn = defineIndex(sliceFields, (slice) => (listsGpus(slice) ? [slice.spec.nodeName] : []));

/** On a healthy cluster there are none, but for slices that hold only a pool's counters. */
export const suspectSlices = defineIndex(sliceFields, (slice) => {
  const devices = listsGpus(slice) ? devicesIn(slice) : undefined;
  return devices && (devices.length === 0 || devices.some(({ taints }) => taints.length > 0)) ? [""] : [];
})("");

/** What the GPU driver publishes for a node. */
export interface Published {
  readonly slices: readonly string[];
  readonly devices: readonly Device[];
}

export function publishedOn(node: string, view: View): Published {
  const all = view.list(sliceFields, slicesOn(node));
  // A pool is rewritten slice by slice, and only its newest generation counts.
  const current = all.filter(({ spec: { pool } }) =>
    all.every(({ spec }) => spec.pool.name !== pool.name || (spec.pool.generation ?? 0) <= (pool.generation ?? 0)),
  );
  return { slices: current.map(({ metadata }) => metadata.name), devices: current.flatMap(devicesIn) };
}

export function faultIn({ slices, devices }: Published): Finding | undefined {
  if (slices.length > 0 && devices.length === 0) {
    return failing("NoDevices", `publishes no GPUs: ResourceSlice ${someNames(slices)} lists no devices`, {
      fault: "publishes no GPUs",
      hint: { advice: "Restart the DRA kubelet plugin on this node: it lists the GPUs once, when it starts" },
    });
  }
  const tainted = devices.flatMap(({ name, taints }) =>
    taints.length > 0 ? `${name} (${taints.map(describeTaint).join(", ")})` : [],
  );
  if (tainted.length === 0) return undefined;
  return failing(
    "DeviceTainted",
    `has taints on ${tainted.length} of its ${plural(devices.length, "device")}: ${someNames(tainted)}`,
  );
}

function describeTaint({ key, value, effect = "" }: DeviceTaint): string {
  return `${joined("=", key, value)}:${effect}`;
}

export const unofferedDevices: NodeSignal = {
  find: ({ metadata }, view) => faultIn(publishedOn(metadata.name, view)),
  concerns: usesGpus,
};

export const deviceHealthReads = [slicesOn, suspectSlices];
