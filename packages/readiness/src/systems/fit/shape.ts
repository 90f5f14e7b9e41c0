// A pod's shape as a text, under which all pods of that shape share the work.
import { defineIndex } from "@muster/predicates";
import { ifVisible, isGpuResource, podShapeOf, shapeFields } from "../../authoring.js";
import type { PodShape, ReadinessView, StuckPod } from "../../authoring.js";
import { DeviceClass, Pod } from "../../kubernetes/kinds.js";

const podFields = Pod.select({ spec: shapeFields });

const classFields = DeviceClass.select({ spec: { extendedResourceName: String } });
const classesServing = defineIndex(classFields, ({ spec }) => [spec.extendedResourceName]);

/** Undefined if the pod asks for something that a node need not list. */
export function shapeKeyOf({ metadata, schedulerMessage }: StuckPod, view: ReadinessView): string | undefined {
  const pod = view.get(podFields, metadata.name);
  if (!pod) return undefined;
  const { placement, requests } = podShapeOf(pod.spec);
  if (Object.keys(requests).some((resource) => isExtended(resource) && isServedByDra(resource, view))) return undefined;
  // A scheduler can be told to leave a resource to an extender. One that counts it says so when it is short.
  const counted = Object.entries(requests).filter(
    ([resource]) => !isExtended(resource) || isGpuResource(resource) || schedulerMessage.includes(resource),
  );
  return JSON.stringify({ placement, requests: Object.fromEntries(counted) } satisfies PodShape);
}

export function shapeIn(key: string): PodShape {
  return JSON.parse(key) as PodShape;
}

export function isExtended(resource: string): boolean {
  return resource.includes("/");
}

function isServedByDra(resource: string, view: ReadinessView): boolean {
  if (resource.startsWith("deviceclass.resource.kubernetes.io/")) return true;
  return ifVisible(() => view.list(classFields, classesServing(resource)).length > 0) ?? false;
}

export const shapeReads = [podFields, classesServing];
