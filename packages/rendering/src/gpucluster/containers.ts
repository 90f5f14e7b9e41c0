import { unlessEmpty } from "./context.js";
import type { Claim } from "./devices.js";
import type * as k8s from "./k8s.js";
import type { ContainerSpec } from "./spec.js";

/** In order. One that is undefined is left out. */
export type Variables = Readonly<Record<string, string | { readonly fieldPath: string } | undefined>>;

export const nodeName = { fieldPath: "spec.nodeName" };
export const podName = { fieldPath: "metadata.name" };
export const podNamespace = { fieldPath: "metadata.namespace" };

/**
 * The built-in variables, then the user's. Server-side apply refuses a repeated name, so only the last one is kept,
 * as in the container. It keeps its place too, since `$(NAME)` can only refer to a variable that comes earlier.
 */
export function environment(builtIn: Variables, users: ContainerSpec["env"] = []): k8s.EnvVar[] | undefined {
  const merged = new Map<string, k8s.EnvVar>();
  for (const [name, value] of Object.entries(builtIn)) {
    if (typeof value === "object") merged.set(name, { name, valueFrom: { fieldRef: value } });
    else if (value !== undefined) merged.set(name, literal(name, value));
  }
  for (const { name, value = "" } of users) {
    merged.delete(name);
    merged.set(name, literal(name, value));
  }
  return unlessEmpty([...merged.values()]);
}

function literal(name: string, value: string): k8s.EnvVar {
  return value === "" ? { name } : { name, value };
}

export function resourcesOf(
  { requests, limits }: ContainerSpec["resources"],
  claim?: Claim,
): k8s.ResourceRequirements | undefined {
  const resources = {
    requests: unlessEmpty(requests),
    limits: unlessEmpty(limits),
    claims: claim && [{ name: claim.name }],
  };
  return Object.values(resources).some(Boolean) ? resources : undefined;
}

export function hostPath(name: string, path: string, type?: "Directory" | "DirectoryOrCreate"): k8s.Volume {
  return { name, hostPath: { path, type } };
}
