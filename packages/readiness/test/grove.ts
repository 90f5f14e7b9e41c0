// Grove's objects for tests, healthy unless patched.
import type { KubeObject } from "@muster/predicates";
import { object, pod, under } from "./build.js";

const api = "grove.io/v1alpha1";

export function cliqueSet(name: string, cliques: string[], ...patches: object[]) {
  const spec = { replicas: 1, template: { cliques: cliques.map((name) => ({ name })) } };
  return object(
    api,
    "PodCliqueSet",
    name,
    { spec, status: { observedGeneration: 1, availableReplicas: 1 } },
    ...patches,
  );
}

export function scalingGroup(name: string, spec: object, ...patches: object[]) {
  return object(api, "PodCliqueScalingGroup", name, { spec }, ...patches);
}

export function clique(name: string, spec: object = {}, ...patches: object[]) {
  return object(api, "PodClique", name, { spec: { replicas: 1, ...spec } }, ...patches);
}

/** The pod `<clique>-<suffix>`. */
export function member(owner: KubeObject, suffix: string, ...patches: object[]) {
  return pod(`${owner.metadata.name}-${suffix}`, under(owner), ...patches);
}

/** `listed` has the pods' names for each clique, all of which are required. */
export function gang(name: string, listed: Record<string, string[]>, ...patches: object[]) {
  const podgroups = Object.entries(listed).map(([name, pods]) => ({
    name,
    minReplicas: Math.max(1, pods.length),
    podReferences: pods.map((name) => ({ namespace: "serving", name })),
  }));
  return object("scheduler.grove.io/v1alpha1", "PodGang", name, { spec: { podgroups } }, ...patches);
}

export function inGang(name: string, base?: string) {
  return { metadata: { labels: { "grove.io/podgang": name, "grove.io/base-podgang": base ?? null } } };
}
