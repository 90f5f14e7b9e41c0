import { createHash } from "node:crypto";
import { kindId, type Resource } from "@muster/predicates";
import type { Client } from "../http/client.js";
import { parseGroups, parseKinds, type Groups, type GroupVersion } from "./documents.js";
import { ApiError, hasStatus, notKubernetes, retryAfterOf } from "../errors.js";
import { groupVersionPath, isSecret } from "../http/paths.js";
import { SourceError } from "../source.js";
import type { Timings } from "../timings.js";
import { unlessAborted } from "../waiting.js";

const aggregatedOrPlain = ["v2", "v2beta1"]
  .map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`)
  .concat("application/json")
  .join(",");

interface Cached<T> {
  readonly document: Promise<T>;
  readonly askedAt: number;
  expiresAt: number;
  /** The last good answer, for a 304 to stand for. */
  last?: { readonly etag: string | undefined; readonly document: T };
}

/** What one cluster serves. All its kinds share the requests, and for a short while the answers. */
export class Discovery {
  readonly #client: Client;
  readonly #timings: Timings;
  readonly #closed: AbortSignal;
  readonly #cache = new Map<string, Cached<unknown>>();

  constructor(client: Client, timings: Timings, closed: AbortSignal) {
    this.#client = client;
    this.#timings = timings;
    this.#closed = closed;
  }

  /** The understood versions that are served, in the order in which to try them. Empty if the kind is not served. */
  versionsOf(resource: Resource, signal: AbortSignal): Promise<readonly string[]> {
    return unlessAborted(this.#versionsOf(resource), signal);
  }

  /** Every kind that can be listed, but for Secrets. Versions are in the server's order of preference. */
  async resources(signal: AbortSignal): Promise<Resource[]> {
    const roots = await unlessAborted(Promise.all([this.#groups("/api"), this.#groups("/apis")]), signal);
    const groups = roots
      .flatMap((root) => [...root.keys()])
      .map(async (group) => {
        const resources = new Map<string, Resource>();
        for (const { version, kinds } of await this.#versionsIn(group)) {
          for (const { kind, plural, namespaced, shortNames } of kinds.filter(({ listable }) => listable)) {
            const better = resources.get(plural)?.versions;
            const versions = better ? ([...better, version] as const) : ([version] as const);
            resources.set(plural, { group, kind, plural, namespaced, shortNames, versions });
          }
        }
        return [...resources.values()];
      });
    return (await unlessAborted(Promise.all(groups), signal)).flat().filter((resource) => !isSecret(resource));
  }

  /** The named groups, as read no earlier than this moment by `performance.now()`. */
  async groupsSince(moment: number): Promise<Groups> {
    // A failure is kept for as long as the server asked.
    await this.#groups("/apis");
    if ((this.#cache.get("/apis")?.askedAt ?? Infinity) < moment) this.invalidate();
    return this.#groups("/apis");
  }

  /** The server contradicted what is cached. */
  invalidate(): void {
    for (const cached of this.#cache.values()) if (cached.expiresAt !== Infinity) cached.expiresAt = 0;
  }

  async #versionsOf(resource: Resource): Promise<readonly string[]> {
    const { group, plural, versions } = resource;
    const all = await this.#versionsIn(group);
    const serving = all
      .filter(({ kinds }) => kinds.some((kind) => kind.plural === plural))
      .map(({ version }) => version);
    const usable = versions.filter((version) => serving.includes(version));
    if (usable.length > 0) return this.#storedFirst(resource, usable);

    const stale = all.find((version) => version.stale);
    if (serving.length === 0 && !stale) return [];
    const problem = stale
      ? `cannot tell whether it serves ${kindId(resource)}: ${group}/${stale.version} is unavailable`
      : `serves ${kindId(resource)} only as ${serving.join(", ")}; Muster understands ${versions.join(", ")}`;
    throw new SourceError("unreachable", `${this.#client.server} ${problem}`);
  }

  /** The stored version needs no conversion webhook. Its hash tells which it is, without the right to read CRDs. */
  async #storedFirst({ group, kind, plural }: Resource, versions: readonly string[]): Promise<readonly string[]> {
    const [first, second] = versions;
    if (first === undefined || second === undefined) return versions;
    const { kinds } = await this.#plainVersion(group, first);
    const hash = kinds.find((served) => served.plural === plural)?.storageVersionHash;
    const stored = versions.filter(
      (version) =>
        createHash("sha256").update(`${group}/${version}/${kind}`).digest().toString("base64", 0, 8) === hash,
    );
    return [...new Set([...stored, ...versions])];
  }

  async #versionsIn(group: string): Promise<Required<GroupVersion>[]> {
    // Core kinds wait for /apis too, so that a server that refuses everything gives all kinds the same message.
    const named = await this.#groups("/apis");
    const versions = (group === "" ? await this.#groups("/api") : named).get(group) ?? [];
    return Promise.all(
      versions.map(async ({ version, stale, kinds }) =>
        kinds ? { version, stale, kinds } : this.#plainVersion(group, version),
      ),
    );
  }

  async #groups(path: "/api" | "/apis"): Promise<Groups> {
    try {
      return await this.#fetch(path, aggregatedOrPlain, parseGroups);
    } catch (error) {
      // A wrong path prefix must not look like a cluster without kinds.
      throw hasStatus(error, 404) ? notKubernetes(this.#client.server) : error;
    }
  }

  async #plainVersion(group: string, version: string): Promise<Required<GroupVersion>> {
    try {
      const kinds = await this.#fetch(groupVersionPath(group, version), "application/json", parseKinds);
      return { version, stale: false, kinds };
    } catch (error) {
      if (!(error instanceof ApiError) || [401, 429].includes(error.status)) throw error;
      return { version, stale: error.status !== 404, kinds: [] };
    }
  }

  #fetch<T>(path: string, accept: string, parse: (body: unknown) => T | undefined): Promise<T> {
    const before = this.#cache.get(path) as Cached<T> | undefined;
    if (before && performance.now() < before.expiresAt) return before.document;

    const last = before?.last;
    const headers = { accept, ...(last?.etag && { "if-none-match": last.etag }) };
    const document = this.#client
      .json({ path, headers, timeoutMs: this.#timings.firstAnswer }, this.#closed)
      .then(({ body, etag }) => {
        const parsed = body === undefined ? last?.document : parse(body);
        if (parsed === undefined) throw notKubernetes(this.#client.server);
        cached.last = { etag: etag ?? last?.etag, document: parsed };
        cached.expiresAt = performance.now() + this.#timings.discovery;
        return parsed;
      })
      .catch((error: unknown) => {
        cached.expiresAt = performance.now() + Math.max(this.#timings.retry, retryAfterOf(error));
        throw error;
      });
    const cached: Cached<T> = { document, askedAt: performance.now(), expiresAt: Infinity, last };
    this.#cache.set(path, cached);
    return document;
  }
}
