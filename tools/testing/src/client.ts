import type { IncomingMessage } from "node:http";
import { Agent, request as httpsRequest } from "node:https";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type { ApiObject, Loose, Manifest, ObjectRef, TypeRef } from "./objects.js";

export class ApiError extends Error {
  override readonly name = "ApiError";
  /** The HTTP status. */
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

export interface RequestOptions {
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

export interface DeleteOptions {
  readonly gracePeriodSeconds?: number;
  readonly propagationPolicy?: "Foreground" | "Background" | "Orphan";
  readonly preconditions?: { readonly uid: string };
}

export interface WatchEvent {
  readonly type: "ADDED" | "MODIFIED" | "DELETED" | "ERROR";
  readonly object: ApiObject;
}

/** Shares no code with the product, so that the two cannot be wrong together. A refusal is an `ApiError`. */
export interface Client {
  /** The server ignores `status` here for most kinds: follow with `patchStatus`, or use `load`. */
  create(object: Manifest): Promise<ApiObject>;
  get(ref: ObjectRef): Promise<ApiObject>;
  /** Like `get`, but undefined if there is no such object. */
  find(ref: ObjectRef): Promise<ApiObject | undefined>;
  /** Across all namespaces unless one is given. */
  list(type: TypeRef, query?: { labelSelector?: string; fieldSelector?: string }): Promise<ApiObject[]>;
  /** Starts with an `ADDED` for each object that exists. */
  watch(type: TypeRef, signal: AbortSignal): AsyncIterable<WatchEvent>;
  mergePatch(ref: ObjectRef, patch: object): Promise<ApiObject>;
  /** Merges into `status`, through the subresource. */
  patchStatus(ref: ObjectRef, status: object): Promise<ApiObject>;
  delete(ref: ObjectRef, options?: DeleteOptions): Promise<void>;
  /** Gives parsed JSON, or text if the answer is not JSON. */
  request(method: string, path: string, options?: RequestOptions): Promise<Loose>;
  /** The URL path of an object, or of a collection. */
  pathOf(ref: ObjectRef | TypeRef): Promise<string>;
  /** Drops its connections. It can be used again afterwards. */
  disconnect(): void;
}

interface ApiResource {
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
}

export function createClient({ server, ca, token }: { server: string; ca: string; token: string }): Client {
  const agent = new Agent({ ca, keepAlive: true, maxSockets: 32 });
  const discovered = new Map<string, readonly ApiResource[]>();

  async function send(method: string, path: string, options: RequestOptions = {}): Promise<IncomingMessage> {
    const body = options.body === undefined ? "" : JSON.stringify(options.body);
    const headers = {
      authorization: `Bearer ${token}`,
      "user-agent": "test-harness",
      "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
      "content-length": Buffer.byteLength(body),
      ...options.headers,
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      httpsRequest(server + path, { method, headers, agent, signal: options.signal }, resolve)
        .on("error", reject)
        .end(body);
    });
    const { statusCode = 0 } = response;
    if (statusCode >= 300) throw new ApiError(statusCode, `${method} ${path}: ${statusCode} ${await text(response)}`);
    return response;
  }

  async function request(method: string, path: string, options?: RequestOptions): Promise<unknown> {
    const response = await send(method, path, options);
    const body = await text(response);
    return response.headers["content-type"]?.includes("json") ? JSON.parse(body) : body;
  }

  async function discover(root: string, kind: string): Promise<ApiResource> {
    const lookUp = (): ApiResource | undefined =>
      discovered.get(root)?.find((resource) => resource.kind === kind && !resource.name.includes("/"));
    if (!lookUp()) discovered.set(root, ((await request("GET", root)) as { resources: ApiResource[] }).resources);
    const resource = lookUp();
    if (!resource) throw new ApiError(404, `${root} serves no ${kind}.`);
    return resource;
  }

  async function pathOf(ref: ObjectRef | TypeRef): Promise<string> {
    const root = `${ref.apiVersion.includes("/") ? "/apis" : "/api"}/${ref.apiVersion}`;
    const resource = await discover(root, ref.kind);
    const address: { name?: string; namespace?: string | undefined } = "metadata" in ref ? ref.metadata : ref;
    const { name, namespace = name === undefined ? "" : "default" } = address;
    const scope = resource.namespaced && namespace ? `/namespaces/${namespace}` : "";
    return `${root}${scope}/${resource.name}${name === undefined ? "" : `/${encodeURIComponent(name)}`}`;
  }

  async function call(method: string, ref: ObjectRef | TypeRef, body?: object, suffix = ""): Promise<ApiObject> {
    return (await request(method, (await pathOf(ref)) + suffix, { body })) as ApiObject;
  }

  return {
    request,
    pathOf,
    create(object) {
      const { apiVersion, kind, metadata } = object;
      return call("POST", { apiVersion, kind, namespace: metadata.namespace ?? "default" }, object);
    },
    get: (ref) => call("GET", ref),
    find: (ref) => call("GET", ref).catch(ignore(404)),
    async list({ apiVersion, kind, namespace }, query = {}) {
      const list = await call(
        "GET",
        { apiVersion, kind, namespace },
        undefined,
        `?${new URLSearchParams(query).toString()}`,
      );
      return (list.items as ApiObject[]).map((item) => ({ ...item, apiVersion, kind }));
    },
    async *watch({ apiVersion, kind, namespace }, signal) {
      // With no version, a watch on a quiet kind can fail while it waits for the server's cache to catch up with etcd.
      const path = `${await pathOf({ apiVersion, kind, namespace })}?watch=true&resourceVersion=0`;
      const input = await send("GET", path, { signal });
      try {
        for await (const line of createInterface({ input })) yield JSON.parse(line) as WatchEvent;
      } finally {
        input.destroy();
      }
    },
    mergePatch: (ref, patch) => call("PATCH", ref, patch),
    patchStatus: (ref, status) => call("PATCH", ref, { status }, "/status"),
    async delete(ref, options = {}) {
      await call("DELETE", ref, options);
    },
    disconnect: () => agent.destroy(),
  };
}

/** For `catch`: turns refusals with these HTTP statuses into undefined. */
export function ignore(...codes: readonly number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ApiError && codes.includes(error.code)) return undefined;
    throw error;
  };
}
