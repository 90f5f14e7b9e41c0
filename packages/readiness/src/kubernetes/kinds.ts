import type * as k8s from "@kubernetes/client-node";
import { byType, defineKind, withHealth } from "@muster/predicates";
import type { Resource } from "@muster/predicates";

function builtIn(group: string, kind: string, plural: string, ...shortNames: string[]): Resource {
  return { group, kind, plural, shortNames, versions: ["v1"], namespaced: true };
}

export const Pod = withHealth(
  defineKind<k8s.V1Pod>(builtIn("", "Pod", "pods", "po")),
  {
    metadata: { deletionTimestamp: String },
    spec: { nodeName: String },
    status: { phase: String, conditions: byType({ Ready: { status: String } }) },
  },
  ({ metadata, spec, status }) =>
    status.phase === "Running" &&
    status.conditions.Ready?.status === "True" &&
    spec.nodeName !== undefined &&
    metadata.deletionTimestamp === undefined,
);
export const Node = defineKind<k8s.V1Node>({ ...builtIn("", "Node", "nodes", "no"), namespaced: false });
export const PersistentVolumeClaim = defineKind<k8s.V1PersistentVolumeClaim>(
  builtIn("", "PersistentVolumeClaim", "persistentvolumeclaims", "pvc"),
);
export const Event = defineKind<k8s.CoreV1Event>({
  ...builtIn("", "Event", "events", "ev"),
  fieldSelector: "type=Warning",
});

export const Deployment = defineKind<k8s.V1Deployment>(builtIn("apps", "Deployment", "deployments", "deploy"));
export const ReplicaSet = defineKind<k8s.V1ReplicaSet>(builtIn("apps", "ReplicaSet", "replicasets", "rs"));
export const StatefulSet = defineKind<k8s.V1StatefulSet>(builtIn("apps", "StatefulSet", "statefulsets", "sts"));
export const DaemonSet = defineKind<k8s.V1DaemonSet>(builtIn("apps", "DaemonSet", "daemonsets", "ds"));
export const Job = defineKind<k8s.V1Job>(builtIn("batch", "Job", "jobs"));

function dynamicResource(kind: string, plural: string, namespaced: boolean): Resource {
  return { group: "resource.k8s.io", kind, plural, namespaced, versions: ["v1", "v1beta2", "v1beta1"] };
}

/** In v1beta1 a request's class sits on the request itself; later it moved under `exactly`. */
type ClaimSpec = Omit<k8s.V1ResourceClaimSpec, "devices"> & {
  devices?: Omit<k8s.V1DeviceClaim, "requests" | "config"> & {
    requests?: (k8s.V1DeviceRequest & Partial<k8s.V1ExactDeviceRequest>)[];
    config?: { opaque?: { driver: string; parameters: Record<string, unknown> } }[];
  };
};

export const ResourceClaim = defineKind<{
  metadata?: k8s.V1ObjectMeta;
  spec: ClaimSpec;
  status?: k8s.V1ResourceClaimStatus;
}>(dynamicResource("ResourceClaim", "resourceclaims", true));
export const ResourceClaimTemplate = defineKind<{ metadata?: k8s.V1ObjectMeta; spec: { spec: ClaimSpec } }>(
  dynamicResource("ResourceClaimTemplate", "resourceclaimtemplates", true),
);

/** In v1beta1 all but a device's name is under `basic`. */
type SliceSpec = Omit<k8s.V1ResourceSliceSpec, "devices"> & {
  devices?: (k8s.V1Device & { basic?: Omit<k8s.V1Device, "name"> })[];
};

export const ResourceSlice = defineKind<Omit<k8s.V1ResourceSlice, "spec"> & { spec: SliceSpec }>(
  dynamicResource("ResourceSlice", "resourceslices", false),
);
export const DeviceClass = defineKind<k8s.V1DeviceClass>(dynamicResource("DeviceClass", "deviceclasses", false));

/** What the types of custom kinds are made of. */
export interface CustomObject<Spec, Status> {
  metadata?: k8s.V1ObjectMeta;
  spec?: Spec;
  status?: Status;
}

export type Condition = k8s.V1Condition;
