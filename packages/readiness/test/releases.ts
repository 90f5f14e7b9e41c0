import type { KubeObject } from "@muster/predicates";
import { conditions, object, pod, under } from "./build.js";

/** A Deployment of one GPU pod, which is healthy unless `podPatch` says otherwise. */
export function workload(name: string, podPatch?: object, ...patches: object[]): KubeObject[] {
  const spec = { containers: [{ name: "main", resources: { limits: { "nvidia.com/gpu": "1" } } }] };
  const up = podPatch ? 0 : 1;
  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: up, availableReplicas: up };
  const counted = { spec: { replicas: 1, template: { spec } }, status };
  const top = object("apps/v1", "Deployment", name, counted, ...patches);
  const set = object("apps/v1", "ReplicaSet", `${name}-1`, counted, under(top));
  return [top, set, pod(`${name}-1-a`, { spec }, under(set), podPatch ?? {})];
}

export function resource(name: string, fields: object = {}) {
  return { group: "apps", version: "v1", kind: "Deployment", namespace: "serving", name, ...fields };
}

export function appResource(name: string) {
  return resource(name, { group: "argoproj.io", version: "v1alpha1", kind: "Application", namespace: "argocd" });
}

/** Synced and Healthy, in its own cluster. */
export function application(name: string, resources: object[], ...patches: object[]) {
  const spec = { destination: { server: "https://kubernetes.default.svc" }, source: { targetRevision: "main" } };
  const sync = { status: "Synced", revision: "v1", comparedTo: { source: spec.source } };
  const status = { resources, sync, health: { status: "Healthy" } };
  return object(
    "argoproj.io/v1alpha1",
    "Application",
    name,
    { metadata: { namespace: "argocd" }, spec, status },
    ...patches,
  );
}

export function deployedTo(name: string) {
  return { spec: { destination: { server: null, name } } };
}

export function inventory(...ids: string[]) {
  return { status: { inventory: { entries: ids.map((id) => ({ id, v: "v1" })) } } };
}

const reconciled = { status: { observedGeneration: 1, conditions: conditions({ Ready: "True" }) } };

export function kustomization(...patches: object[]) {
  const status = { lastAppliedRevision: "v1", lastAttemptedRevision: "v1" };
  return object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "apps", reconciled, { status }, ...patches);
}

export function helmRelease(...patches: object[]) {
  const status = { history: [{ chartName: "chat", chartVersion: "1.0.0", status: "deployed" }] };
  return object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "chat", reconciled, { status }, ...patches);
}
