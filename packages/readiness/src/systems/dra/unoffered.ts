// From a pod whose claims cannot be allocated to the nodes that would have its GPUs, if they were healthy.
import { defineIndex, isComplete } from "@muster/predicates";
import type { Selected, View } from "@muster/predicates";
import {
  explainedBy,
  fitsOn,
  ifVisible,
  isReady,
  lacksClaimedGpus,
  lacksDevices,
  nodeRoom,
  podShapeOf,
  probe,
  refOf,
  rememberByItems,
  shapeFields,
  tolerates,
  verdictOn,
} from "../../authoring.js";
import type { PodLink, ReadinessView, Room, StuckPod, Verdict } from "../../authoring.js";
import { Node, Pod, ResourceClaim, ResourceClaimTemplate, ResourceSlice } from "../../kubernetes/kinds.js";
import { claimsOf } from "./claims.js";
import { faultIn, publishedOn, suspectSlices } from "./device-health.js";
import type { Device } from "./device-health.js";
import { driverOfClass, gpuDriver, pluginBlockerOn } from "./drivers.js";

const request = {
  deviceClassName: String,
  allocationMode: String,
  count: Number,
  tolerations: [{ key: String, operator: String, value: String, effect: String }],
} as const;
type Request = Selected<typeof request>;

const devices = { requests: [{ ...request, exactly: request, firstAvailable: [request] }] } as const;
const claimRequests = ResourceClaim.select({ spec: { devices } });
const templateRequests = ResourceClaimTemplate.select({ spec: { spec: { devices } } });

const allocations = ResourceClaim.select({
  status: {
    allocation: { devices: { results: [{ driver: String, pool: String, device: String, adminAccess: Boolean }] } },
  },
});
const allocatedFrom = defineIndex(allocations, ({ status }) =>
  status.allocation.devices.results.map(({ driver, pool }) => (driver === gpuDriver.name ? pool : undefined)),
);

/** A node with a fault in its devices. */
interface Suspect {
  readonly room: Room;
  readonly cause: Verdict;
  readonly deviceCount: number;
  /** Undefined unless all claims can be seen. */
  readonly unallocated: readonly Device[] | undefined;
}

const suspectNode = probe(Node.select({}), (node, view): Suspect | undefined => {
  const { name } = node.metadata;
  const published = publishedOn(name, view);
  const fault = faultIn(published);
  const room = fault && view.answer(nodeRoom, name);
  if (!fault || !room) return undefined;
  const plugin = published.devices.length === 0 ? pluginBlockerOn(name, gpuDriver, view) : undefined;
  const logOf = view.hooks.draPlugins.map((plugins) => plugins.logOn?.(name, gpuDriver.name, view)).find(Boolean);
  return {
    room,
    cause: plugin && !isReady(plugin) ? plugin : verdictOn(refOf(node), { ...fault, logOf }),
    deviceCount: published.devices.length,
    unallocated: isComplete(view.coverage(ResourceClaim)) ? unallocatedAmong(published.devices, view) : undefined,
  };
});

const suspectBySlice = probe(ResourceSlice.select({ spec: { nodeName: String } }), ({ spec }, view) =>
  ifVisible(() => view.answer(suspectNode, spec.nodeName)),
);

function unallocatedAmong(all: readonly Device[], view: View): Device[] {
  const taken = new Set(
    [...new Set(all.map(({ pool }) => pool))]
      .flatMap((pool) => view.list(allocations, allocatedFrom(pool)))
      .flatMap(({ status }) => status.allocation.devices.results)
      .filter(({ driver, adminAccess }) => driver === gpuDriver.name && !adminAccess)
      .map(({ pool = "", device = "" }) => `${pool}/${device}`),
  );
  return all.filter(({ pool, name }) => !taken.has(`${pool}/${name}`));
}

const podShape = Pod.select({ spec: shapeFields });
const forShape = rememberByItems<Verdict[]>();

export const behindUnofferedDevices: PodLink = (pod, view) => {
  if (!lacksDevices(pod.schedulerMessage, view) && !lacksClaimedGpus(pod.schedulerMessage, view)) return undefined;
  const suspects = view.probe(suspectBySlice, suspectSlices);
  const requests = suspects.length > 0 ? gpuRequestsOf(pod, view) : [];
  const spec = requests.length > 0 ? view.get(podShape, pod.metadata.name)?.spec : undefined;
  if (!spec) return undefined;
  const shape = podShapeOf(spec);
  const causes = forShape(suspects, JSON.stringify([shape, requests]), () =>
    [...new Set(suspects)]
      .filter((suspect) => fitsOn(shape, suspect.room, suspect.room.held) && wouldServe(suspect, requests))
      .map(({ cause }) => cause),
  );
  return causes.length > 0 ? explainedBy({ ...pod.finding, waitsForCapacity: false }, causes) : undefined;
};

/** Of several alternatives, the last is the least that the pod will take. */
function gpuRequestsOf(pod: StuckPod, view: ReadinessView): Request[] {
  const allocated = (name: string | undefined): boolean =>
    (view.get(allocations, name)?.status.allocation.devices.results.length ?? 0) > 0;
  return claimsOf(view, pod)
    .filter(({ name }) => !allocated(name))
    .flatMap(({ name, template }) => view.get(claimRequests, name) ?? view.get(templateRequests, template)?.spec ?? [])
    .flatMap(({ spec }) => spec.devices.requests)
    .map((one) => one.firstAvailable.at(-1) ?? (one.exactly.deviceClassName === undefined ? one : one.exactly))
    .filter(({ deviceClassName }) => deviceClassName && driverOfClass(view, deviceClassName) === gpuDriver.name);
}

/** Whether the node has enough devices for the requests, and too few but for its fault. Selectors are not weighed. */
function wouldServe({ deviceCount, unallocated }: Suspect, requests: readonly Request[]): boolean {
  if (deviceCount === 0) return true;
  if (!unallocated) return false;
  const wanted = requests.reduce(
    (sum, one) => sum + (one.allocationMode === "All" ? deviceCount : (one.count ?? 1)),
    0,
  );
  const usable = unallocated.filter(({ taints }) =>
    requests.some((one) => taints.every((taint) => tolerates(one, taint))),
  );
  return usable.length < wanted && wanted <= unallocated.length;
}

export const unofferedReads = [claimRequests, templateRequests, allocatedFrom, suspectNode, suspectBySlice, podShape];
