import type { KubeObject, Resource } from "@muster/predicates";
import { expect, onTestFinished } from "vitest";
import { connect } from "../src/index.js";
import type { SourceEvent, ClusterAccess, ConnectOptions, Prune, Source } from "../src/index.js";

export const never = new AbortController().signal;

export function kind(group: string, name: string, ...versions: [string, ...string[]]): Resource {
  return { group, kind: name, plural: `${name.toLowerCase()}s`, versions, namespaced: true };
}

export const configMaps = kind("", "ConfigMap", "v1");
export const pods = kind("", "Pod", "v1");
export const deployments = kind("apps", "Deployment", "v1");
export const cliques = kind("grove.io", "PodClique", "v1alpha1");

/** The config maps of one namespace, so that tests sharing a server do not see each other's. */
export function configMapsIn(namespace: string): Resource {
  return { ...configMaps, fieldSelector: `metadata.namespace=${namespace}` };
}

/** Retries are quick. Deadlines stay long, unless a test is about one, so that a busy machine fails nothing. */
const quick = { retry: 20, maxRetryUnreachable: 100, maxRetryRefused: 200, discovery: 100, credentialRetry: 0 };
const patient = { grace: 30_000, firstAnswer: 30_000 };

export function open(access: ClusterAccess, options: ConnectOptions = {}) {
  const source = connect(access, { ...options, timings: { ...quick, ...patient, ...options.timings } });
  onTestFinished(() => source.close());
  return source;
}

export function eventually<T>(read: () => T) {
  return expect.poll(read, { timeout: 40_000, interval: 10 });
}

/** Keeps what a cache would: the objects by name, and whether they are in sync. */
export function follow(source: Source, resource: Resource, prune: Prune = (object) => object, signal = never) {
  const changes: SourceEvent[] = [];
  const objects = new Map<string, KubeObject>();
  const ended = (async () => {
    for await (const change of source.follow(resource, prune, signal)) {
      changes.push(change);
      if (change.type === "listed" || change.type === "unserved") objects.clear();
      if (change.type === "listed") for (const object of change.objects) objects.set(object.metadata.name, object);
      if (change.type === "applied") objects.set(change.object.metadata.name, change.object);
      if (change.type === "deleted") objects.delete(change.object.metadata.name);
    }
  })();
  const state = () =>
    changes.findLast((change) => !("object" in change) && change.type !== "lagging" && change.type !== "caught-up");
  const names = () => [...objects.keys()].sort();
  return {
    changes,
    objects,
    ended,
    names,
    types: () => changes.map(({ type }) => type),
    reaches: async (type: SourceEvent["type"]) => {
      await eventually(state).toMatchObject({ type });
      return state()!;
    },
    first: async () => {
      await eventually(() => changes.length).toBeGreaterThan(0);
      return changes[0]!;
    },
    holds: (...expected: string[]) => eventually(() => [state()?.type, ...names()]).toEqual(["listed", ...expected]),
  };
}

export function lost(message: string | RegExp, reason = "unreachable") {
  const matcher = typeof message === "string" ? expect.stringContaining(message) : expect.stringMatching(message);
  return { type: "lost", reason, message: matcher };
}
