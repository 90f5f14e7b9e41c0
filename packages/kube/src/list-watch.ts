import { apiVersionOf, isKubeObject, type KubeObject, type Resource } from "@muster/predicates";
import type { LimitFunction } from "p-limit";
import type { Client } from "./client.js";
import type { Discovery } from "./discovery.js";
import { ApiError, notKubernetes } from "./errors.js";
import type { Heartbeat } from "./heartbeat.js";
import { readLines } from "./http/body.js";
import { fieldsOf, parseJson, textOf } from "./json.js";
import { pathOf, selectedNamespace } from "./paths.js";
import type { Change, Prune } from "./source.js";
import type { Timings } from "./timings.js";
import { jittered, unlessAborted } from "./waiting.js";

/** What the kinds of one cluster share. */
export interface Cluster {
  readonly client: Client;
  readonly discovery: Discovery;
  readonly heartbeat: Heartbeat;
  readonly timings: Timings;
  readonly pageSize: number;
  readonly followsSecrets?: boolean;
  /** Bounds the pages in flight, and so the memory that unpruned objects take. */
  readonly pageSlots: LimitFunction;
}

export interface Subject {
  readonly cluster: Cluster;
  readonly resource: Resource;
  readonly prune: Prune;
}

/** Where a watch starts. */
export interface Position {
  readonly version: string;
  readonly resourceVersion: string;
}

export interface Listing extends Position {
  readonly objects: readonly KubeObject[];
}

export interface WatchEvent {
  readonly resourceVersion: string;
  /** Absent from a bookmark. */
  readonly change?: Extract<Change, { object: KubeObject }>;
}

/** A consistent list: it names no resource version, so it is never older than the request. */
export async function list(
  subject: Subject,
  version: string,
  signal: AbortSignal,
  onPage?: () => void,
): Promise<Listing> {
  const { cluster, resource, prune } = subject;
  const type = { apiVersion: apiVersionOf(resource, version), kind: resource.kind };
  const objects: KubeObject[] = [];

  async function readPage(token: string | undefined): Promise<{ next: string; resourceVersion: string }> {
    const query = { limit: String(cluster.pageSize), ...selectorsOf(resource), continue: token };
    const { body } = await cluster.client.json({ path: collectionPath(resource, version), query }, signal);
    const { items, metadata } = fieldsOf(body);
    const resourceVersion = textOf(fieldsOf(metadata).resourceVersion);
    if (items !== null && !Array.isArray(items)) throw notKubernetes(cluster.client.server);
    for (const item of items ?? []) {
      // Items of built-in kinds do not say what they are.
      const object = Object.assign(fieldsOf(item), type);
      if (!isKubeObject(object)) throw notKubernetes(cluster.client.server);
      objects.push(prune(object));
    }
    return { next: textOf(fieldsOf(metadata).continue), resourceVersion };
  }

  for (let token: string | undefined; ;) {
    const { next, resourceVersion } = await unlessAborted(cluster.pageSlots(readPage, token), signal);
    if (next === "") return { version, resourceVersion, objects };
    if (next === token) throw new Error("a list repeats the same page");
    token = next;
    onPage?.();
  }
}

/** One watch request. Returns when the server ends it; an `ERROR` event is thrown as a `WatchError`. */
export function watch(
  { cluster: { client, timings }, resource, prune }: Subject,
  { version, resourceVersion }: Position,
  signal: AbortSignal,
  read: (events: AsyncIterable<WatchEvent>) => Promise<void>,
): Promise<void> {
  const seconds = Math.ceil(jittered(timings.watch) / 1000);
  const query = {
    watch: "1",
    resourceVersion,
    allowWatchBookmarks: "true",
    timeoutSeconds: String(seconds),
    ...selectorsOf(resource),
  };

  async function* eventsOf(body: AsyncIterable<Buffer>): AsyncIterable<WatchEvent> {
    for await (const line of readLines(body)) {
      if (line.trim() === "") continue;
      const { type, object } = fieldsOf(parseJson(line));
      const { code, metadata } = fieldsOf(object);
      if (type === "ERROR") throw new WatchError(typeof code === "number" ? code : 500, object);
      const at = textOf(fieldsOf(metadata).resourceVersion);
      if (type === "BOOKMARK" && at !== "") {
        yield { resourceVersion: at };
      } else if ((type === "ADDED" || type === "MODIFIED" || type === "DELETED") && isKubeObject(object) && at !== "") {
        yield {
          resourceVersion: at,
          change: { type: type === "DELETED" ? "deleted" : "applied", object: prune(object) },
        };
      } else {
        throw notKubernetes(client.server);
      }
    }
  }

  const call = { path: collectionPath(resource, version), query, timeoutMs: seconds * 1000 + timings.grace };
  return client.stream(call, signal, (body) => read(eventsOf(body)));
}

function selectorsOf({ fieldSelector, withLabel }: Resource): Record<string, string | undefined> {
  return { fieldSelector, labelSelector: withLabel };
}

function collectionPath(resource: Resource, version: string): string {
  return pathOf(resource, version, { namespace: selectedNamespace(resource) });
}

/** A failure inside a watch that had been accepted. Events may be missing, so only a list can follow. */
export class WatchError extends ApiError {}
