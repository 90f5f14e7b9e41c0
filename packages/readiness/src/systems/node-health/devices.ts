// The health of the devices that containers hold, where the kubelet reports it.
import { defineIndex } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import {
  deviceHealthFields,
  devicesOf,
  explainedBy,
  failing,
  mayBeOfNode,
  refTo,
  someNames,
  usesGpus,
  verdictOn,
} from "../../authoring.js";
import type { Finding, NodeSignal, PodLink } from "../../authoring.js";
import { Node } from "../../kubernetes/kinds.js";
import { logOfAgent } from "./plugin-pods.js";

function unhealthyIn(pod: InputOf<typeof deviceHealthFields>, container?: string): string[] {
  return devicesOf(pod, container).flatMap(({ resourceID = "", health }) => (health === "Unhealthy" ? resourceID : []));
}

// The status of a pod that has ended is no longer kept up to date.
const withUnhealthyDevices = defineIndex(deviceHealthFields, (pod) =>
  pod.status.phase !== "Failed" && pod.status.phase !== "Succeeded" && unhealthyIn(pod).length > 0
    ? [pod.spec.nodeName]
    : [],
);

function unhealthy(devices: readonly string[], node: string, view: View): Finding | undefined {
  const names = [...new Set(devices)].sort();
  if (names.length === 0) return undefined;
  const message = names.length === 1 ? `device ${someNames(names)} is` : `devices ${someNames(names)} are`;
  return failing("DeviceUnhealthy", `${message} unhealthy`, { logOf: logOfAgent(node, "devicePlugin", view) });
}

export const unhealthyDevices: NodeSignal = {
  find({ metadata: { name } }, view) {
    const devices = view.list(deviceHealthFields, withUnhealthyDevices(name)).flatMap((pod) => unhealthyIn(pod));
    return unhealthy(devices, name, view);
  },
  concerns: usesGpus,
};

/** A link of its own, since the pod's status is proof enough where Nodes cannot be seen. */
export const behindUnhealthyDevice: PodLink = (pod, view) => {
  const { nodeName, container } = pod;
  if (nodeName === undefined || container === undefined || !mayBeOfNode(pod, view)) return undefined;
  const health = view.get(deviceHealthFields, pod.metadata.name);
  const finding = health && unhealthy(unhealthyIn(health, container), nodeName, view);
  return finding && explainedBy(pod.finding, [verdictOn(refTo(Node, nodeName, ""), finding)]);
};

export const devicesReads = [withUnhealthyDevices];
