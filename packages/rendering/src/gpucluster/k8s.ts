// The official client's types, as plain JSON. The client declares them as classes, which manifests are not.
import type * as client from "@kubernetes/client-node";

type Json<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: Json<T[Key]> } : T;

export type ClusterRole = Json<client.V1ClusterRole>;
export type Container = Json<client.V1Container>;
export type DaemonSet = Json<client.V1DaemonSet>;
export type DaemonSetUpdateStrategy = Json<client.V1DaemonSetUpdateStrategy>;
export type Deployment = Json<client.V1Deployment>;
export type DeviceClass = Json<client.V1DeviceClass>;
export type EnvVar = Json<client.V1EnvVar>;
export type ExactDeviceRequest = Json<client.V1ExactDeviceRequest>;
export type NodeAffinity = Json<client.V1NodeAffinity>;
export type PodResourceClaim = Json<client.V1PodResourceClaim>;
export type PodSpec = Json<client.V1PodSpec>;
export type PodTemplateSpec = Json<client.V1PodTemplateSpec>;
export type PolicyRule = Json<client.V1PolicyRule>;
export type Probe = Json<client.V1Probe>;
export type ResourceRequirements = Json<client.V1ResourceRequirements>;
export type RoleBinding = Json<client.V1RoleBinding>;
export type Service = Json<client.V1Service>;
export type ServiceAccount = Json<client.V1ServiceAccount>;
export type ServiceSpec = Json<client.V1ServiceSpec>;
export type ValidatingAdmissionPolicy = Json<client.V1ValidatingAdmissionPolicy>;
export type ValidatingAdmissionPolicyBinding = Json<client.V1ValidatingAdmissionPolicyBinding>;
export type Volume = Json<client.V1Volume>;
export type VolumeMount = Json<client.V1VolumeMount>;
