import type { KubeObject, Resource } from "@muster/predicates";
import pLimit from "p-limit";
import { codecFor, type RawEvent } from "./codec.js";
import { ApiError, notKubernetes } from "../errors.js";
import { unpack } from "../http/body.js";
import { fieldsOf, textOf } from "../text/json.js";
import { pathOf, selectedNamespace } from "../http/paths.js";
import type { SourceEvent } from "../source.js";
import type { WatchTarget } from "./target.js";
import { inStretches, jittered, unlessAborted } from "../waiting.js";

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
  readonly change?: Extract<SourceEvent, { object: KubeObject }>;
}

/**
 * Unpacked pages are large, so the thread holds few at once. No turn waits for a server, so none can be hogged.
 * Two, so that one is inflated by another thread while the other is decoded.
 */
const unpacking = pLimit(2);

export interface ListOptions {
  readonly onPage: (() => void) | undefined;
  /** Verdicts go stale while it lasts, so its pages do not queue behind those of clusters that are starting. */
  readonly urgent: boolean;
}

/** A consistent list: it names no resource version, so it is never older than the request. */
export async function list(
  target: WatchTarget,
  version: string,
  signal: AbortSignal,
  { onPage, urgent }: ListOptions,
): Promise<Listing> {
  const { cluster, resource } = target;
  const codec = codecFor(target, version);
  const objects: KubeObject[] = [];

  async function readPage(token: string | undefined): Promise<{ next: string; resourceVersion: string }> {
    const query = { limit: String(cluster.pageSize), ...selectorsOf(resource), continue: token };
    const call = { path: collectionPath(resource, version), query, headers: codec.headers };
    const received = await cluster.client.fetch(call, signal);
    const take = async (): ReturnType<typeof readPage> => {
      signal.throwIfAborted();
      return unpack(received, async (bytes) => {
        const { metadata, items } = codec.page(received.headers, bytes);
        await inStretches(items, signal, (object) => objects.push(object));
        return { next: textOf(metadata.continue), resourceVersion: textOf(metadata.resourceVersion) };
      });
    };
    cluster.backlog++;
    return (urgent ? take() : unpacking(take)).finally(() => cluster.backlog--);
  }

  for (let token: string | undefined; ;) {
    const { next, resourceVersion } = await unlessAborted(cluster.pageSlots(readPage, token), signal);
    if (next === "") return { version, resourceVersion, objects };
    if (next === token) throw new Error("a list repeats the same page");
    token = next;
    onPage?.();
  }
}

export interface WatchListener {
  onAccepted(): void;
  /** While a promise that it gives is pending, the server is held back. */
  onEvent(event: WatchEvent): Promise<void> | undefined;
}

/** One watch request. Returns when the server ends it; an `ERROR` event is thrown as a `WatchError`. */
export function watch(
  target: WatchTarget,
  { version, resourceVersion }: Position,
  signal: AbortSignal,
  listener: WatchListener,
): Promise<void> {
  const { cluster, resource } = target;
  const { client, timings } = cluster;
  const seconds = Math.ceil(jittered(timings.watch) / 1000);
  const query = {
    watch: "1",
    resourceVersion,
    allowWatchBookmarks: "true",
    timeoutSeconds: String(seconds),
    ...selectorsOf(resource),
  };

  const codec = codecFor(target, version);

  function eventOf({ type, object, keep }: RawEvent): WatchEvent {
    const { code, metadata } = fieldsOf(object);
    if (type === "ERROR") throw new WatchError(typeof code === "number" ? code : 500, object);
    const at = textOf(fieldsOf(metadata).resourceVersion);
    if (type === "BOOKMARK" && at !== "") return { resourceVersion: at };
    if (at === "" || (type !== "ADDED" && type !== "MODIFIED" && type !== "DELETED"))
      throw notKubernetes(client.server);
    return { resourceVersion: at, change: { type: type === "DELETED" ? "deleted" : "applied", object: keep(object) } };
  }

  const timeoutMs = seconds * 1000 + timings.grace;
  const call = { path: collectionPath(resource, version), query, headers: codec.headers, timeoutMs };
  return client.stream(call, signal, ({ headers, read }) => {
    let heldBack: Promise<void> | undefined;
    const split = codec.events(headers, (event) => void (heldBack = listener.onEvent(eventOf(event))));
    listener.onAccepted();
    return read((chunk) => {
      heldBack = undefined;
      split(chunk);
      return heldBack;
    });
  });
}

function selectorsOf({ fieldSelector, withLabel }: Resource): Record<string, string | undefined> {
  return { fieldSelector, labelSelector: withLabel };
}

function collectionPath(resource: Resource, version: string): string {
  return pathOf(resource, version, { namespace: selectedNamespace(resource) });
}

/** A failure inside a watch that had been accepted. Events may be missing, so only a list can follow. */
export class WatchError extends ApiError {}
