// Small objects for tests. Each builder gives a healthy object, and `patch` is merged over it.
import { isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { evaluate } from "../src/index.js";
import type { Explanation } from "../src/index.js";

export const now = new Date("2026-03-01T12:00:00Z");

export function ago(seconds: number) {
  return new Date(now.getTime() - seconds * 1000).toISOString();
}

/** As a JSON merge patch: null removes a field, and lists are replaced whole. */
export function merge<T>(base: T, ...patches: unknown[]): T {
  return patches.reduce((merged: unknown, patch) => {
    if (!isRecord(patch)) return patch;
    const result = { ...(isRecord(merged) ? merged : {}) };
    for (const [key, value] of Object.entries(patch)) result[key] = merge(result[key], value);
    return Object.fromEntries(Object.entries(result).filter(([, value]) => value !== null));
  }, base) as T;
}

export function object(apiVersion: string, kind: string, name: string, ...patches: object[]): KubeObject {
  const metadata = { name, namespace: "serving", uid: `${kind}-${name}`, generation: 1, creationTimestamp: ago(3600) };
  return merge({ apiVersion, kind, metadata }, ...patches);
}

/** A patch that makes `owner` the controller. */
export function under({ apiVersion, kind, metadata: { name, uid } }: KubeObject) {
  return { metadata: { ownerReferences: [{ apiVersion, kind, name, uid, controller: true }] } };
}

export function conditions(byType: Record<string, string | object>) {
  return Object.entries(byType).map(([type, rest]) => ({
    type,
    ...(typeof rest === "string" ? { status: rest } : rest),
  }));
}

export function pod(name: string, ...patches: object[]) {
  const status = {
    phase: "Running",
    conditions: conditions({ Ready: "True", PodScheduled: "True" }),
    containerStatuses: [{ name: "main", ready: true, started: true, state: { running: { startedAt: ago(3000) } } }],
  };
  return object("v1", "Pod", name, { spec: { nodeName: "gpu-1" }, status }, ...patches);
}

/** A patch for a pod whose one container has this status. */
export function unready(container: object) {
  const status = {
    conditions: conditions({ Ready: { status: "False", lastTransitionTime: ago(3000) }, PodScheduled: "True" }),
  };
  return { status: { ...status, containerStatuses: [{ name: "main", image: "vllm:1", ready: false, ...container }] } };
}

export const crashing = unready({
  restartCount: 5,
  state: { waiting: { reason: "CrashLoopBackOff" } },
  lastState: { terminated: { reason: "Error", exitCode: 1 } },
});

export const loading = unready({ started: false, state: { running: { startedAt: ago(300) } } });

/** A patch for a pod that the scheduler turned down with this message. */
export function unschedulable(message: string, secondsAgo = 600) {
  const PodScheduled = { status: "False", reason: "Unschedulable", message, lastTransitionTime: ago(secondsAgo) };
  return {
    spec: { nodeName: null },
    status: { phase: "Pending", containerStatuses: null, conditions: conditions({ PodScheduled }) },
  };
}

export function node(name: string, ...patches: object[]) {
  return object(
    "v1",
    "Node",
    name,
    { metadata: { namespace: null }, status: { conditions: conditions({ Ready: "True" }) } },
    ...patches,
  );
}

export function warning(
  { kind, metadata: { name, namespace, uid } }: KubeObject,
  reason: string,
  message: string,
  secondsAgo = 10,
) {
  const fields = {
    type: "Warning",
    reason,
    message,
    lastTimestamp: ago(secondsAgo),
    involvedObject: { kind, name, namespace, uid },
  };
  return object("v1", "Event", `${name}.${reason}.${secondsAgo}`, fields);
}

export function normal(...args: Parameters<typeof warning>) {
  return merge(warning(...args), { type: "Normal" });
}

/** The explanation of `target`, among the others. */
export function judged(target: KubeObject, ...others: KubeObject[]): Explanation {
  const all = evaluate([target, ...others], now, { kind: target.kind });
  return all.find(
    ({ ref }) => ref.name === target.metadata.name && ref.namespace === (target.metadata.namespace ?? ""),
  )!;
}

export function label({ kind, name }: { kind: string; name: string }) {
  return `${kind}/${name}`;
}

/** Every object that the explanation blames. */
export function blamed({ rootCauses }: Explanation) {
  return rootCauses.flatMap(({ ref, alike }) => [ref, ...alike].map(label));
}
