// A DeviceClass can serve an extended resource such as `nvidia.com/gpu`. The pod then lists no claim: the scheduler makes one.
import { defineIndex } from "@muster/predicates";
import type { Identity, View } from "@muster/predicates";
import { gpuRequestFields, ifVisible, isPositive } from "../../authoring.js";
import { DeviceClass, Pod } from "../../kubernetes/kinds.js";
import { driverOfClass, drivers } from "./drivers.js";
import type { Driver } from "./drivers.js";

/** Every class also serves this resource, with its own name at the end. */
const implicitPrefix = "deviceclass.resource.kubernetes.io/";

const classFields = DeviceClass.select({ spec: { extendedResourceName: String } });
const classesServing = defineIndex(classFields, ({ spec }) => [spec.extendedResourceName]);

const podFields = Pod.select({
  spec: { nodeName: String, containers: gpuRequestFields.containers, initContainers: gpuRequestFields.initContainers },
  status: { extendedResourceClaimStatus: { resourceClaimName: String } },
});

/** The drivers that serve the pod's extended resources, or could once it is placed. */
export function driversByResource(view: View, { metadata }: Identity): Driver[] {
  const pod = view.get(podFields, metadata.name);
  if (!pod) return [];
  const { nodeName, containers, initContainers } = pod.spec;
  // On a node whose device plugin serves the resource, it gets no claim.
  if (nodeName !== undefined && pod.status.extendedResourceClaimStatus.resourceClaimName === undefined) return [];
  const resources = [...containers, ...initContainers]
    .flatMap(({ resources }) => Object.entries({ ...resources.limits, ...resources.requests }))
    .flatMap(([resource, quantity]) => (resource.includes("/") && isPositive(quantity) ? [resource] : []));
  const names = [...new Set(resources)]
    .flatMap((resource) => classesOf(resource, view))
    .map((deviceClass) => driverOfClass(view, deviceClass));
  return drivers.filter(({ name }) => names.includes(name));
}

function classesOf(resource: string, view: View): string[] {
  if (resource.startsWith(implicitPrefix)) return [resource.slice(implicitPrefix.length)];
  return ifVisible(() => view.list(classFields, classesServing(resource)).map(({ metadata }) => metadata.name)) ?? [];
}

export const extendedResourcesReads = [classesServing, podFields];
