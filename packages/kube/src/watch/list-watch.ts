import type { KubeObject, Resource } from "@muster/predicates";
import pLimit from "p-limit";
import { codecFor, type RawEvent } from "./codec.js";
import { ApiError, InterruptedError, notKubernetes } from "../errors.js";
import { BodyTooLargeError, unpack } from "../http/body.js";
import { fieldsOf, textOf } from "../text/json.js";
import { pathOf, selectedNamespace } from "../http/paths.js";
import type { SourceEvent } from "../source.js";
import type { WatchTarget } from "./target.js";
import type { Timings } from "../timings.js";
import { inStretches, jittered, unlessAborted, within } from "../waiting.js";

/** Where a watch starts. */
export interface Position {
  readonly version: string;
  readonly resourceVersion: string;
}

export interface Listing extends Position {
  readonly objects: readonly KubeObject[];
  /** By `performance.now()`. It holds every write from before then. */
  readonly askedAt: number;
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
  const headers = target.metadataOnly ? acceptAs("PartialObjectMetadataList") : codec.headers;
  let { pageSize } = cluster;

  async function readPage(token: string | undefined): Promise<{ next: string; resourceVersion: string }> {
    const query = { limit: String(pageSize), ...selectorsOf(resource), continue: token };
    const call = { path: collectionPath(resource, version), query, headers };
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

  const askedAt = performance.now();
  for (let token: string | undefined; ;) {
    const page = await unlessAborted(cluster.pageSlots(readPage, token), signal).catch((error: unknown) => {
      if (!(error instanceof BodyTooLargeError) || pageSize === 1) throw error;
      pageSize = Math.ceil(pageSize / 10);
    });
    if (!page) continue;
    const { next, resourceVersion } = page;
    if (next === "") return { version, resourceVersion, objects, askedAt };
    if (next === token) throw new Error("a list repeats the same page");
    token = next;
    onPage?.();
  }
}

export interface WatchListener {
  onAccepted?(): void;
  onChunk?(): void;
  /** While a promise that it gives is pending, the server is held back. */
  onEvent(event: WatchEvent): Promise<void> | undefined;
}

export interface WatchLimits {
  /** After which the server is to end it. */
  readonly seconds: number;
  /** How much longer it may stay silent. */
  readonly graceMs: number;
}

export function routineLimits({ watch, grace }: Timings): WatchLimits {
  return { seconds: Math.ceil(jittered(watch) / 1000), graceMs: grace };
}

/** One watch request. Returns when the server ends it; an `ERROR` event is thrown as a `WatchError`. */
export function watch(
  target: WatchTarget,
  { version, resourceVersion }: Position,
  signal: AbortSignal,
  listener: WatchListener,
  { seconds, graceMs }: WatchLimits,
): Promise<void> {
  const { cluster, resource } = target;
  const { client } = cluster;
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

  const timeoutMs = seconds * 1000 + graceMs;
  const asked = target.metadataOnly ? acceptAs("PartialObjectMetadata") : codec.headers;
  const call = { path: collectionPath(resource, version), query, headers: asked, timeoutMs };
  return client.stream(call, signal, ({ headers, read }) => {
    let heldBack: Promise<void> | undefined;
    const split = codec.events(headers, (event) => void (heldBack = listener.onEvent(eventOf(event))));
    listener.onAccepted?.();
    return read((chunk) => {
      heldBack = undefined;
      listener.onChunk?.();
      split(chunk);
      return heldBack;
    });
  });
}

/** The version of the first change after the position. The server replays those at once, so a second shows if there is none. */
export async function nextChangeAfter(
  target: WatchTarget,
  position: Position,
  signal: AbortSignal,
): Promise<string | undefined> {
  let next: string | undefined;
  // It is asked when the link is likely to be full, and to give up would cost the kind a list.
  const limits = { seconds: 1, graceMs: 2 * target.cluster.timings.lag };
  await within([signal], (scope) => {
    const onEvent = ({ resourceVersion, change }: WatchEvent): undefined => {
      if (!change) return;
      next ??= resourceVersion;
      scope.abort();
    };
    return watch(target, position, scope.signal, { onEvent }, limits);
  }).catch((error: unknown) => {
    if (next === undefined) throw error;
  });
  return next;
}

function acceptAs(kind: string): { accept: string } {
  return { accept: `application/json;as=${kind};g=meta.k8s.io;v=v1` };
}

function selectorsOf({ fieldSelector, withLabel }: Resource): Record<string, string | undefined> {
  return { fieldSelector, labelSelector: withLabel };
}

function collectionPath(resource: Resource, version: string): string {
  return pathOf(resource, version, { namespace: selectedNamespace(resource) });
}

/** A failure inside a watch that had been accepted. Events may be missing, so only a list can follow. */
export class WatchError extends ApiError {}

/** Whether the same watch may be asked for again. */
export function canResume(error: unknown): boolean {
  if (!(error instanceof ApiError)) return error instanceof InterruptedError;
  if (error instanceof WatchError || error.causes.some(({ reason }) => reason === "ResourceVersionTooLarge"))
    return false;
  return error.status === 429 || error.status >= 500;
}
